/* Counts basic blocks. With -fsanitize-coverage=trace-pc, the compiler calls this hook in each. */

#pragma once
#include <stdio.h>
#include <stdlib.h>

static volatile unsigned long long solverlab_steps;

#ifdef SOLVERLAB_COUNTS
#ifdef __clang__
#define SOLVERLAB_UNCOUNTED __attribute__((no_sanitize("coverage")))
#elif __has_attribute(no_sanitize_coverage)
#define SOLVERLAB_UNCOUNTED __attribute__((no_sanitize_coverage))
#else
#error "this compiler would count the hook itself"
#endif

#ifdef __cplusplus
extern "C"
#endif
SOLVERLAB_UNCOUNTED __attribute__((weak)) void __sanitizer_cov_trace_pc(void) { solverlab_steps = solverlab_steps + 1; }

/* A whole program leaves its count in a file. */
SOLVERLAB_UNCOUNTED __attribute__((destructor)) static void solverlab_save_steps(void) {
  FILE *file = getenv("SOLVERLAB_STEPS") ? fopen(getenv("SOLVERLAB_STEPS"), "w") : NULL;
  if (file && solverlab_steps) fprintf(file, "{\"steps\":%llu}", solverlab_steps);
  if (file) fclose(file);
}
#endif
