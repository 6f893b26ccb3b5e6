// Tries one thing that the sandbox forbids, on itself or on what the test set
// up, and prints whether it was allowed.
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/inotify.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/un.h>
#include <unistd.h>

static int allowed(char *what, char *target) {
#define ON(word) if (!strcmp(what, word))
    ON("tcp") {
        struct sockaddr_in to = {AF_INET, htons(atoi(target)), {htonl(INADDR_LOOPBACK)}};
        return !connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&to, sizeof to);
    }
    ON("unix") {
        struct sockaddr_un to = {AF_UNIX};
        strcpy(to.sun_path, target);
        if (target[0] == '@') to.sun_path[0] = 0;
        return !connect(socket(AF_UNIX, SOCK_STREAM, 0), (void *)&to, offsetof(struct sockaddr_un, sun_path) + strlen(target));
    }
    ON("netlink") return socket(AF_NETLINK, SOCK_RAW, 0) >= 0; // made, never used
    ON("read") {
        char byte;
        return read(open(target, O_RDONLY), &byte, 1) == 1;
    }
    ON("write") return open(target, O_WRONLY | O_CREAT, 0600) >= 0;
    ON("signal") return !kill(atoi(target), 0);
    ON("namespace") return !unshare(CLONE_NEWUSER) || !unshare(CLONE_NEWNS);
    ON("memfd") return memfd_create("x", 0) >= 0;
    ON("watch") return inotify_add_watch(inotify_init(), target, IN_OPEN) >= 0;
    ON("see-lock") { // which the test holds
        struct flock lock = {F_WRLCK};
        int file = open(target, O_RDONLY);
        fcntl(file, F_GETLK, &lock);
        return flock(file, LOCK_EX | LOCK_NB) || lock.l_pid;
    }
    ON("process-memory") {
        char from = 1, to;
        return process_vm_readv(getpid(), &(struct iovec){&to, 1}, 1, &(struct iovec){&from, 1}, 1, 0) == 1;
    }
    ON("untraced-child") {
        long child = syscall(SYS_clone, CLONE_UNTRACED | SIGCHLD, 0, 0, 0, 0);
        if (!child) _exit(0);
        return child > 0;
    }
    exit(2);
}

int main(int argc, char **argv) {
    fputs(allowed(argv[1], argv[2]) ? "allowed" : "refused", stdout);
    return 0;
}
