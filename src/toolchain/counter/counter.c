/* Counts the work at each line of a compiled program, and the most memory that it holds. It needs Linux and glibc.
 *
 * The compiler calls a hook in every basic block, and the linker sends calls of memmove and its kin here. A table
 * beside the executable says which addresses belong to the user's lines. Work at any other address is a library's,
 * and goes to the nearest caller that is in the table. */

#include <elf.h>
#include <errno.h>
#include <malloc.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Work is kept in bytes, of which so many make one step. */
enum { STEP = 32, MOST_FRAMES = 64 };
/* The first ids in the table: code that is not the user's, and code of the user's that has no line. */
enum { FOREIGN, UNNUMBERED, FIRST_LINE };

/* What the frame pointer points to. */
struct frame {
  struct frame *caller;
  uintptr_t return_address;
};
#define HERE ((struct frame *)__builtin_frame_address(0))

static volatile int is_counting;
static uintptr_t first_address, address_count;
static uint32_t *id_at, id_count, last_id;
/* By id: the start of a JSON object that names the line, and its work. */
static char **names;
static uint64_t *work;
static int64_t held, most_held, deepest;
static __thread __attribute__((tls_model("initial-exec"))) struct frame *stack_top;

static void charge(const struct frame *frame, uint64_t bytes) {
  for (int frames = 0; frames < MOST_FRAMES; frames++) {
    /* The call itself lies just before the address that it returns to. */
    const uintptr_t offset = frame->return_address - 1 - first_address;
    const uint32_t id = offset < address_count ? id_at[offset] : FOREIGN;
    if (id >= FIRST_LINE) last_id = id;
    if (id != FOREIGN) break;
    /* No caller is the user's, or one of them keeps no frame pointer. */
    if (frame->caller <= frame || frame->caller > stack_top) return;
    frame = frame->caller;
  }
  work[last_id] += bytes;
}

void __sanitizer_cov_trace_pc(void) {
  if (!is_counting) return;
  if (HERE > stack_top) stack_top = HERE;
  if ((char *)stack_top - (char *)HERE > deepest) deepest = (char *)stack_top - (char *)HERE;
  charge(HERE, STEP);
}

/* Bytes that are moved, set or searched. `mod.rs` finds the names to wrap in these lines. */

#define WRAP(name, type, parameters, arguments, bytes) \
  type __real_##name parameters;                       \
  type __wrap_##name parameters {                      \
    type result = __real_##name arguments;             \
    if (is_counting) charge(HERE, bytes);              \
    return result;                                     \
  }

static size_t common_start(const char *a, const char *b, size_t most, int are_strings) {
  size_t length = 0;
  while (length < most && a[length] == b[length] && (a[length] || !are_strings)) length++;
  return length;
}

WRAP(strlen, size_t, (const char *s), (s), result)
WRAP(memcpy, void *, (void *a, const void *b, size_t n), (a, b, n), n)
WRAP(memmove, void *, (void *a, const void *b, size_t n), (a, b, n), n)
WRAP(memset, void *, (void *a, int c, size_t n), (a, c, n), n)
WRAP(memcmp, int, (const void *a, const void *b, size_t n), (a, b, n), result ? common_start(a, b, n, 0) : n)
WRAP(bcmp, int, (const void *a, const void *b, size_t n), (a, b, n), result ? common_start(a, b, n, 0) : n)
WRAP(memchr, char *, (const char *s, int c, size_t n), (s, c, n), result ? (size_t)(result - s) : n)
WRAP(strcmp, int, (const char *a, const char *b), (a, b), common_start(a, b, SIZE_MAX, 1))
WRAP(strncmp, int, (const char *a, const char *b, size_t n), (a, b, n), common_start(a, b, n, 1))
WRAP(strcpy, char *, (char *a, const char *b), (a, b), __real_strlen(a))
WRAP(strcat, char *, (char *a, const char *b), (a, b), __real_strlen(a))
WRAP(strchr, char *, (const char *s, int c), (s, c), result ? (size_t)(result - s) : __real_strlen(s))
WRAP(strstr, char *, (const char *s, const char *t), (s, t), result ? (size_t)(result - s) : __real_strlen(s))

/* The heap. Each block ends in a tag with its size and the solve that made it, so freeing the input gains nothing. */

void *__libc_malloc(size_t), *__libc_calloc(size_t, size_t), *__libc_realloc(void *, size_t);
void *__libc_memalign(size_t, size_t), __libc_free(void *);

struct tag {
  uint64_t size : 44, solve : 20;
};
static unsigned solve = 1;

static struct tag *tag_of(void *block) { return (struct tag *)((char *)block + malloc_usable_size(block)) - 1; }
static size_t with_tag(size_t size) { return size < SIZE_MAX / 2 ? size + sizeof(struct tag) : size; }
static int64_t own_size(void *block) { return block && tag_of(block)->solve == solve ? tag_of(block)->size : 0; }

static void *made(void *block, size_t size) {
  if (!block) return block;
  *tag_of(block) = (struct tag){size, is_counting ? solve : 0};
  if ((held += own_size(block)) > most_held) most_held = held;
  return block;
}

void *malloc(size_t size) { return made(__libc_malloc(with_tag(size)), size); }
void *memalign(size_t alignment, size_t size) { return made(__libc_memalign(alignment, with_tag(size)), size); }
void *aligned_alloc(size_t alignment, size_t size) { return memalign(alignment, size); }
int posix_memalign(void **block, size_t alignment, size_t size) { return (*block = memalign(alignment, size)) ? 0 : ENOMEM; }
void free(void *block) { held -= own_size(block), __libc_free(block); }

void *calloc(size_t count, size_t each) {
  size_t size;
  if (__builtin_mul_overflow(count, each, &size)) return NULL;
  if (is_counting) charge(HERE, size);
  return made(__libc_calloc(with_tag(size), 1), size);
}

void *realloc(void *old, size_t size) {
  const int64_t before = own_size(old);
  void *block = __libc_realloc(old, with_tag(size));
  if (block) held -= before;
  return made(block, size);
}

/* Rust's hash tables get their keys here, and random ones would change the counts from run to run. */
ssize_t getrandom(void *bytes, size_t count, unsigned flags) {
  static uint64_t state;
  for (size_t at = 0; at < count; at++) ((char *)bytes)[at] = (state = state * 6364136223846793005u + 1) >> 56;
  return count;
}

/* What a driver calls. */

static void read_table(void) {
  extern const Elf64_Ehdr __ehdr_start __attribute__((visibility("hidden")));
  char path[4200] = "";
  if (readlink("/proc/self/exe", path, 4096) < 0) return;
  FILE *table = fopen(strcat(path, ".lines"), "r");
  if (!table || fscanf(table, "%u %lx %lx ", &id_count, &first_address, &address_count) != 3) return;
  names = calloc(id_count, sizeof *names), work = calloc(id_count, sizeof *work);
  id_at = calloc(address_count + 1, sizeof *id_at);
  for (uint32_t id = FIRST_LINE; id < id_count; id++) fscanf(table, "%m[^\n] ", &names[id]);
  for (unsigned long from, to, id; fscanf(table, "%lx %lx %lu", &from, &to, &id) == 3;) {
    while (from < to) id_at[from++ - first_address] = id;
  }
  fclose(table);
  if (__ehdr_start.e_type == ET_DYN) first_address += (uintptr_t)&__ehdr_start;
}

void solverlab_count(int is_on) {
  if (is_on && !work) read_table();
  if (is_on) stack_top = HERE;
  is_counting = is_on && work;
}

/* The counts since the last time, as JSON that lasts until the next. */
const char *solverlab_take_counts(void) {
  static char *text;
  size_t size;
  uint64_t total = 0;
  if (!work) return "{}";
  is_counting = 0, free(text);
  FILE *out = open_memstream(&text, &size);
  fputs("{\"lines\":[", out);
  for (uint32_t id = FIRST_LINE; id < id_count; id++) {
    if (work[id]) fprintf(out, "%s%s,\"work\":%.5f}", total ? "," : "", names[id], (double)work[id] / STEP);
    total += work[id], work[id] = 0;
  }
  fprintf(out, "],\"steps\":%lu,\"stack\":%ld", total / STEP, deepest);
  /* Much of a whole program's memory is in global arrays, which are not seen here. */
  if (!getenv("SOLVERLAB_STEPS")) fprintf(out, ",\"heap\":%ld", most_held);
  fputc('}', out), fclose(out);
  held = most_held = deepest = last_id = 0, solve = solve % 0xfffff + 1;
  return text;
}

/* A whole program is counted from its start, and leaves its counts in a file. */

__attribute__((constructor(101))) static void begin_program(void) { solverlab_count(getenv("SOLVERLAB_STEPS") != NULL); }

__attribute__((destructor)) static void end_program(void) {
  FILE *file = is_counting ? fopen(getenv("SOLVERLAB_STEPS") ?: "", "w") : NULL;
  if (file) fputs(solverlab_take_counts(), file), fclose(file);
}
