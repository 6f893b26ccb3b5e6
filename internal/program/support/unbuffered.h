// Compiled with a C or C++ program, this sends all its output at once.
#include <stdio.h>
#ifdef __cplusplus
#include <iostream>
#endif

__attribute__((constructor)) static void unbuffer(void) {
  setvbuf(stdout, NULL, _IONBF, 0);
#ifdef __cplusplus
  static std::ios_base::Init streams;
  std::cout << std::unitbuf;
#endif
}
