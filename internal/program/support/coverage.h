// Compiled with a C or C++ program, this saves gcov's counts when the program crashes
// or its time is up. See coverage.go.
#include <signal.h>
#include <stdlib.h>
#include <sys/time.h>
#include <unistd.h>

#ifdef __cplusplus
extern "C"
#endif
void __gcov_dump(void);

static void save(int number) {
  __gcov_dump();
  if (number == SIGPROF) _exit(124);
  raise(number);
}

__attribute__((constructor(101))) static void prepare(void) {
  static char room[1 << 16];  // the program's own stack may be full
  static stack_t stack;
  stack.ss_sp = room;
  stack.ss_size = sizeof room;
  sigaltstack(&stack, NULL);

  static struct sigaction action;
  action.sa_handler = save;
  action.sa_flags = SA_ONSTACK | SA_RESETHAND;
  const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGABRT, SIGILL, SIGPROF};
  for (unsigned i = 0; i < sizeof signals / sizeof *signals; i++) sigaction(signals[i], &action, NULL);

  static struct itimerval timer;
  long ms = atol(getenv("ARCHIVE_STOP_MS"));
  timer.it_value.tv_sec = ms / 1000;
  timer.it_value.tv_usec = ms % 1000 * 1000;
  setitimer(ITIMER_PROF, &timer, NULL);
}
