// Does what its first argument says. Every behaviour is bounded and ends by itself.
#define _GNU_SOURCE
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static void spin(long ms) {
    while (clock() < ms * (CLOCKS_PER_SEC / 1000)) {}
}

static char *touch(long mb) {
    volatile char *p = malloc(mb << 20);
    for (long i = 0; i < mb << 20; i += 4096) p[i] = 1;
    return (char *)p;
}

static int recurse(long kb) {
    volatile char frame[1000];
    frame[0] = 1;
    return kb ? recurse(kb - 1) + frame[0] : 0;
}

static void *touch_and_wait(void *mb) {
    touch((long)mb);
    sleep(30);
    return NULL;
}

int main(int argc, char **argv) {
    long n = argc > 2 ? atol(argv[2]) : 0;
#define ON(word) if (!strcmp(argv[1], word))
    ON("exit") return n;
    ON("raise") raise(n);
    ON("abort") abort();
    ON("spin") spin(n);
    ON("sleep") sleep(n);
    ON("touch") free(touch(n));
    ON("share-and-drop") while (n--) { // the pages stay, resident in no process
        char *p = mmap(NULL, 1 << 20, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
        madvise(memset(p, 1, 1 << 20), 1 << 20, MADV_DONTNEED);
    }
    ON("recurse") return recurse(n << 10) < 0;
    ON("print") while (n--) putchar('x');
    ON("touch-then-exec") {
        touch(n);
        execl(argv[0], argv[0], "exit", NULL);
    }
    ON("touch-after-main") {
        pthread_t thread;
        pthread_create(&thread, NULL, touch_and_wait, (void *)n);
        pthread_exit(NULL);
    }
    ON("touch-in-four") {
        for (int i = 0; i < 4; i++)
            if (!fork()) _exit(touch_and_wait((void *)n) != NULL);
        sleep(30);
    }
    ON("share-with-four") {
        touch(n);
        for (int i = 0; i < 4; i++)
            if (!fork()) _exit(usleep(100000));
        while (wait(NULL) > 0) {}
    }
    ON("spin-in-unreaped") { // the kernel charges such children to no one
        signal(SIGCHLD, SIG_IGN);
        while (n--) {
            if (!fork()) spin(3), _exit(0);
            wait(NULL);
        }
    }
    ON("daemon") { // prints the id of a child in a session of its own
        int ready[2], child;
        char byte;
        if (pipe(ready)) return 1;
        if (!(child = fork())) setsid(), close(ready[1]), sleep(30), _exit(0);
        close(ready[1]);
        printf("%d", child + (int)read(ready[0], &byte, 1));
    }
    return 0;
}
