/* Serves a function or a class of solution.c. `call.h` holds the call, as the judges spell it.
 *
 * A type is a string such as "[[i": one bracket for each dimension, then int, long, double, bool,
 * char, string, List, Tree or void by its first letter. */

#include <assert.h>
#include <ctype.h>
#include <float.h>
#include <limits.h>
#include <setjmp.h>
#include <stdint.h>
#if __has_include(<uthash.h>)
#include <uthash.h>
#endif

#include "serve.h"

#ifndef SOLVERLAB_HAS_ListNode
struct ListNode { int val; struct ListNode *next; };
#endif
#ifndef SOLVERLAB_HAS_TreeNode
struct TreeNode { int val; struct TreeNode *left, *right; };
#endif

typedef struct {
  union { int i; long long l; double d; bool b; char c; void *p; } as;
  /* An array's length, and the length of each array in it. */
  int size, *columns;
} SolverlabValue;

static void *solverlab_read_nodes(char type);
static void solverlab_write_nodes(char type, void *first);

/* Blocks have their exact size, so that the sanitizer sees a step past the end. They are freed after
 * the case. Nodes are not, since a solution may free them itself. */
static void **solverlab_blocks;
static size_t solverlab_held, solverlab_room;

static void *solverlab_keep(const void *from, size_t size) {
  if (solverlab_held == solverlab_room)
    solverlab_blocks = realloc(solverlab_blocks, (solverlab_room = 2 * solverlab_room + 64) * sizeof(void *));
  return solverlab_blocks[solverlab_held++] = memcpy(malloc(size), from, size);
}

static size_t solverlab_width(char type) {
  return type == 'i' ? sizeof(int) : type == 'b' || type == 'c' ? 1 : type == 'l' || type == 'd' ? 8 : sizeof(void *);
}

static SolverlabValue solverlab_read(const char *type) {
  SolverlabValue value = {0};
  if (*type == 'i') value.as.i = (int)solverlab_read_whole();
  else if (*type == 'l') value.as.l = solverlab_read_whole();
  else if (*type == 'd') value.as.d = solverlab_read_double();
  else if (*type == 'b') value.as.b = solverlab_read_bool();
  else if (*type == 'c') solverlab_at++, value.as.c = (char)solverlab_read_byte(), solverlab_at++;
  else if (*type == 'L' || *type == 'T') value.as.p = solverlab_read_nodes(*type);
  else {
    const size_t width = *type == 's' ? 1 : solverlab_width(type[1]);
    size_t room = 16;
    char *items = malloc(room * width);
    int *columns = malloc(room * sizeof(int)), byte = 0;
    solverlab_at += *type == 's';
    while (*type == 's' ? (byte = solverlab_read_byte()) >= 0 : solverlab_more()) {
      const SolverlabValue item = *type == 's' ? (SolverlabValue){.as.c = (char)byte} : solverlab_read(type + 1);
      memcpy(items + value.size * width, &item.as, width);
      columns[value.size++] = item.size;
      if (value.size == room) items = realloc(items, (room *= 2) * width), columns = realloc(columns, room * sizeof(int));
    }
    items[value.size * width] = 0;
    value.as.p = solverlab_keep(items, value.size * width + (*type == 's'));
    if (type[1] == '[') value.columns = solverlab_keep(columns, value.size * sizeof(int));
    free(items), free(columns);
  }
  return value;
}

static void solverlab_write(const char *type, SolverlabValue value) {
  if (*type == 'i' || *type == 'l') fprintf(solverlab_out, "%lld", *type == 'i' ? value.as.i : value.as.l);
  else if (*type == 'v') fputs("null", solverlab_out);
  else if (*type == 'd') solverlab_write_double(value.as.d);
  else if (*type == 'b') fputs(value.as.b ? "true" : "false", solverlab_out);
  else if (*type == 'c') solverlab_write_text(&value.as.c, 1);
  else if (*type == 's') solverlab_write_text(value.as.p, value.as.p ? strlen(value.as.p) : 0);
  else if (*type != '[') solverlab_write_nodes(*type, value.as.p);
  else {
    fputc('[', solverlab_out);
    for (int at = 0; at < value.size; at++) {
      SolverlabValue item = {.size = type[1] == '[' ? value.columns[at] : 0};
      memcpy(&item.as, (char *)value.as.p + at * solverlab_width(type[1]), solverlab_width(type[1]));
      fputs(at ? "," : "", solverlab_out), solverlab_write(type + 1, item);
    }
    fputc(']', solverlab_out);
  }
}

/* A number keeps the type that the function gives it, so that nothing is rounded. */
#define SOLVERLAB_NUMBER(call)                                                            \
  __auto_type solverlab_number = call;                                                    \
  if (_Generic(solverlab_number, double: 1, float: 1, long double: 1, default: 0))        \
    solverlab_type = "d", solverlab_result.as.d = solverlab_number;                       \
  else                                                                                    \
    solverlab_type = "l", solverlab_result.as.l = solverlab_number

static jmp_buf solverlab_refusal;
#ifndef SOLVERLAB_HAS_assume
static void assume(bool condition) {
  if (!condition) longjmp(solverlab_refusal, 1);
}
#endif

#define main solution_main
#include "solution.c"

/* The nodes of the last list or tree. */
static void **solverlab_latest;
static size_t solverlab_nodes;

static void solverlab_close_cycle(void) {
  const long long solverlab_index = (solverlab_more(), solverlab_read_whole());
  if (solverlab_index >= 0) ((struct ListNode *)solverlab_latest[solverlab_nodes - 1])->next = solverlab_latest[solverlab_index];
}

static void *solverlab_read_nodes(char solverlab_type) {
  if (*solverlab_at != '[') {
    const long long solverlab_value = solverlab_read_whole();
    void **solverlab_node = solverlab_latest;
    while (((struct TreeNode *)*solverlab_node)->val != solverlab_value) solverlab_node++;
    return *solverlab_node;
  }
  void *solverlab_first = NULL, ***solverlab_links = malloc(sizeof(void **));
  size_t solverlab_done = 0, solverlab_open = 1, solverlab_most = 1;
  for (solverlab_links[0] = &solverlab_first; solverlab_more(); solverlab_done++) {
    if (solverlab_take("null")) continue;
    if (solverlab_open + 2 > solverlab_most)
      solverlab_links = realloc(solverlab_links, (solverlab_most = 2 * solverlab_most + 2) * sizeof(void **));
    if (solverlab_type == 'L') {
      struct ListNode *solverlab_node = *solverlab_links[solverlab_done] = calloc(1, sizeof *solverlab_node);
      solverlab_node->val = solverlab_read_whole();
      solverlab_links[solverlab_open++] = (void **)&solverlab_node->next;
    } else {
      struct TreeNode *solverlab_node = *solverlab_links[solverlab_done] = calloc(1, sizeof *solverlab_node);
      solverlab_node->val = solverlab_read_whole();
      solverlab_links[solverlab_open++] = (void **)&solverlab_node->left;
      solverlab_links[solverlab_open++] = (void **)&solverlab_node->right;
    }
  }
  solverlab_latest = realloc(solverlab_latest, (solverlab_done + 1) * sizeof(void *)), solverlab_nodes = 0;
  for (size_t solverlab_i = 0; solverlab_i < solverlab_done; solverlab_i++)
    if (*solverlab_links[solverlab_i]) solverlab_latest[solverlab_nodes++] = *solverlab_links[solverlab_i];
  free(solverlab_links);
  return solverlab_first;
}

static void solverlab_write_nodes(char solverlab_type, void *solverlab_first) {
  static void *solverlab_queue[SOLVERLAB_MOST_NODES + 3];
  size_t solverlab_end = 0, solverlab_open = 1;
  solverlab_queue[0] = solverlab_first;
  for (size_t solverlab_i = 0; solverlab_i < solverlab_open; solverlab_i++) {
    void *solverlab_node = solverlab_queue[solverlab_i];
    if (!solverlab_node) continue;
    solverlab_refuse_cycle(solverlab_open), solverlab_end = solverlab_i + 1;
    if (solverlab_type == 'L') solverlab_queue[solverlab_open++] = ((struct ListNode *)solverlab_node)->next;
    if (solverlab_type == 'T') solverlab_queue[solverlab_open++] = ((struct TreeNode *)solverlab_node)->left;
    if (solverlab_type == 'T') solverlab_queue[solverlab_open++] = ((struct TreeNode *)solverlab_node)->right;
  }
  fputc('[', solverlab_out);
  for (size_t solverlab_i = 0; solverlab_i < solverlab_end; solverlab_i++) {
    void *solverlab_node = solverlab_queue[solverlab_i];
    fputs(solverlab_i ? "," : "", solverlab_out);
    if (!solverlab_node) fputs("null", solverlab_out);
    else if (solverlab_type == 'L') fprintf(solverlab_out, "%d", (int)((struct ListNode *)solverlab_node)->val);
    else fprintf(solverlab_out, "%d", (int)((struct TreeNode *)solverlab_node)->val);
  }
  fputc(']', solverlab_out);
}

static void solverlab_solve(void) {
#include "call.h"
  while (solverlab_held > 0) free(solverlab_blocks[--solverlab_held]);
}
