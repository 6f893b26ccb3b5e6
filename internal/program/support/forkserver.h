// Preloaded into a native program, this forks it for each run, after its libraries
// are linked and before any of its own code has run.
//
// Standard input is a socket. Each message on it brings the three standard files of one run.
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

__attribute__((constructor)) static void serve(void) {
  unsetenv("LD_PRELOAD");
  sigset_t children, usual;
  sigemptyset(&children);
  sigaddset(&children, SIGCHLD);  // each would stop us for the tracer
  sigprocmask(SIG_BLOCK, &children, &usual);
  send(0, "ready", 5, 0);

  for (;;) {
    int files[3];
    union {
      struct cmsghdr header;
      char space[CMSG_SPACE(sizeof files)];
    } rights;
    char name;
    struct iovec text = {&name, 1};
    struct msghdr message = {.msg_iov = &text, .msg_iovlen = 1, .msg_control = &rights, .msg_controllen = sizeof rights};
    if (recvmsg(0, &message, 0) <= 0) _exit(0);
    memcpy(files, CMSG_DATA(&rights.header), sizeof files);

    pid_t child = fork();
    if (child < 0) _exit(1);
    for (int i = 0; i < 3; i++) {
      if (child == 0) dup2(files[i], i);
      close(files[i]);
    }
    if (child == 0) {
      sigprocmask(SIG_SETMASK, &usual, NULL);
      return;
    }
    waitpid(child, NULL, 0);
  }
}
