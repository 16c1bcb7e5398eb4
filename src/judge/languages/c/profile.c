/* Finds the most space that a solution holds, or samples where its time goes. It needs the GNU C library.
 *
 * With -fsanitize-coverage=trace-pc the compiler calls a hook in each basic block, which counts the block and
 * sees how deep the stack is. A timer samples the stack, and addr2line names the lines. */

#include <execinfo.h>
#include <malloc.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

#ifdef __clang__
#define UNCOUNTED __attribute__((no_sanitize("coverage")))
#else
#define UNCOUNTED __attribute__((no_sanitize_coverage))
#endif

#ifdef __cplusplus
#define NO_THROW noexcept
extern "C" {
#else
#define NO_THROW
#endif

enum { MOST_SAMPLES = 4000, MOST_FRAMES = 64, SAMPLE_MICROSECONDS = 250, MOST_LINES = 1 << 16 };

extern char __executable_start[], etext[];
void *__libc_malloc(size_t), *__libc_calloc(size_t, size_t), *__libc_realloc(void *, size_t), __libc_free(void *);

static volatile int is_watching, samples;
static int is_first_case = 1;
static long long held, most_held, deepest;
static __thread char *stack_top;
/* By the distance of an address from the start of the code: how often its block ran, and its line. */
static unsigned long long *runs_at;
static int *line_at;
static void *stacks[MOST_SAMPLES][MOST_FRAMES];

/* -1 for an address in a library. */
UNCOUNTED static long offset_of(void *address) {
  return (char *)address > __executable_start && (char *)address < etext ? (char *)address - __executable_start : -1;
}

UNCOUNTED void __sanitizer_cov_trace_pc(void) {
  if (!is_watching) return;
  const long long depth = stack_top ? stack_top - (char *)__builtin_frame_address(0) : 0;
  if (depth > deepest) deepest = depth;
  runs_at[(char *)__builtin_return_address(0) - __executable_start] += is_first_case;
}

UNCOUNTED static void *note(void *block, int sign) {
  if (is_watching) held += sign * (long long)malloc_usable_size(block);
  if (held > most_held) most_held = held;
  return block;
}

UNCOUNTED void *malloc(size_t size) NO_THROW { return note(__libc_malloc(size), 1); }
UNCOUNTED void *calloc(size_t count, size_t size) NO_THROW { return note(__libc_calloc(count, size), 1); }
UNCOUNTED void *realloc(void *old, size_t size) NO_THROW { return note(__libc_realloc(note(old, -1), size), 1); }
UNCOUNTED void free(void *block) NO_THROW { __libc_free(note(block, -1)); }

UNCOUNTED static void sample(int signal) {
  if (is_watching && samples < MOST_SAMPLES) backtrace(stacks[samples], MOST_FRAMES), samples = samples + 1;
}

UNCOUNTED static void sample_every(long microseconds) {
  const struct itimerval timer = {{0, microseconds}, {0, microseconds}};
  setitimer(ITIMER_REAL, &timer, NULL);
}

UNCOUNTED void solverlab_watch(int is_on) {
  if (!runs_at) {
    runs_at = (unsigned long long *)calloc(etext - __executable_start, sizeof *runs_at);
    line_at = (int *)calloc(etext - __executable_start, sizeof *line_at);
    /* The first backtrace loads a library, which a signal handler may not do. */
    backtrace(stacks[0], 1), signal(SIGALRM, sample);
    sample_every(getenv("SOLVERLAB_LINES") ? SAMPLE_MICROSECONDS : 0);
  }
  stack_top = (char *)__builtin_frame_address(0), is_watching = is_on;
}

UNCOUNTED void solverlab_end_case(void) { is_first_case = 0; }

/* Fills in `line_at` for the sampled addresses that lie in the solution's own file. */
UNCOUNTED static void name_lines(const char *scratch) {
  char text[4200];
  FILE *file = fopen(scratch, "w");
  for (int frame = 0; frame < samples * MOST_FRAMES; frame++) {
    const long offset = offset_of(stacks[frame / MOST_FRAMES][frame % MOST_FRAMES]);
    /* The address is that of the instruction after a call. */
    if (offset > 0 && !line_at[offset]) line_at[offset] = -1, fprintf(file, "%p\n", __executable_start + offset - 1);
  }
  fclose(file);
  snprintf(text, sizeof text, "addr2line -a -p -s -e /proc/%d/exe < \"$SOLVERLAB_PROFILE\"", (int)getpid());
  file = popen(text, "r");
  for (char *address; file && fgets(text, sizeof text, file);) {
    int line;
    if (sscanf(text, "%p: solution.%*[a-z]:%d", (void **)&address, &line) == 2) line_at[offset_of(address + 1)] = line;
  }
  if (file) pclose(file);
}

UNCOUNTED void solverlab_save_profile(void) {
  static unsigned long long costs[MOST_LINES], runs[MOST_LINES];
  const char *path = getenv("SOLVERLAB_PROFILE"), *comma = "";
  is_watching = 0, sample_every(0);
  if (samples) name_lines(path);
  for (int index = 0; index < samples; index++) {
    for (int frame = 0; frame < MOST_FRAMES; frame++) {
      long offset = offset_of(stacks[index][frame]);
      const int line = offset > 0 ? line_at[offset] : 0;
      if (line <= 0 || line >= MOST_LINES) continue;
      /* It has run as often as the block that it lies in. */
      while (offset > 0 && !runs_at[offset]) offset--;
      costs[line]++, runs[line] = runs_at[offset] > runs[line] ? runs_at[offset] : runs[line];
      break;
    }
  }
  FILE *file = fopen(path, "w");
  fputs("{\"lines\":[", file);
  for (int line = 0; line < MOST_LINES; line++) {
    if (costs[line]) fprintf(file, "%s{\"line\":%d,\"cost\":%llu,\"runs\":%llu}", comma, line, costs[line], runs[line]), comma = ",";
  }
#ifdef SOLVERLAB_WHOLE_PROGRAM
  /* Much of a program's space is in global arrays, which are not seen here. */
  fputs("]}", file);
#else
  fprintf(file, "],\"space\":%lld}", most_held + deepest);
#endif
  fclose(file);
}

#ifdef SOLVERLAB_WHOLE_PROGRAM
UNCOUNTED __attribute__((constructor(102))) static void begin(void) { solverlab_watch(1); }
UNCOUNTED __attribute__((destructor)) static void end(void) { solverlab_save_profile(); }
#endif

#ifdef __cplusplus
}
#endif
