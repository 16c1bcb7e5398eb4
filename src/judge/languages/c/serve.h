/* What the drivers for C and C++ share: the requests, the clock, and JSON's simple values. */

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "threads.h"

#define SOLVERLAB_MOST_NODES 2000000

/* These are in counter.c. */
#ifdef SOLVERLAB_COUNTS
void solverlab_count(int is_on) __asm__("solverlab_count");
const char *solverlab_take_counts(void) __asm__("solverlab_take_counts");
#else
static void solverlab_count(int is_on) {}
static const char *solverlab_take_counts(void) { return NULL; }
#endif

/* The next character of the case being read, and where its answer goes. */
static const char *solverlab_at;
static FILE *solverlab_out;
static long long solverlab_ns;

/* Whether answers are written. Only those of the last pass are. */
static bool solverlab_writes;

/* Reads the case, calls the solution between `start` and `stop`, and writes the answer. */
static void solverlab_solve(void);

/* The barriers keep the compiler from moving the call out from between the two readings. */
static long long solverlab_now(void *escaping) {
  struct timespec now;
  __asm__ volatile("" : : "r"(escaping) : "memory");
  clock_gettime(CLOCK_MONOTONIC, &now);
  __asm__ volatile("" : : "r"(escaping) : "memory");
  return now.tv_sec * 1000000000LL + now.tv_nsec;
}

static void solverlab_start(void *inputs) {
  solverlab_ns -= solverlab_now(inputs);
  solverlab_count(1);
}

static void solverlab_stop(void *answer) {
  solverlab_count(0);
  solverlab_ns += solverlab_now(answer);
}

static void solverlab_put(const char *text) {
  if (solverlab_writes) fputs(text, solverlab_out);
}

/* Ends a call in which an `assume` has failed. */
static void solverlab_refuse(void) { solverlab_stop(NULL), solverlab_put("{\"assume\":false}"); }

/* Passes the bracket or comma before an item of an array. False at its end. */
static bool solverlab_more(void) {
  const char mark = *solverlab_at++;
  if (mark == '[' && *solverlab_at == ']') return solverlab_at++, false;
  return mark != ']';
}

/* Passes `word` if it comes next. */
static bool solverlab_take(const char *word) {
  const bool is_next = *solverlab_at == *word;
  solverlab_at += is_next ? strlen(word) : 0;
  return is_next;
}

static long long solverlab_read_whole(void) { return strtoll(solverlab_at, (char **)&solverlab_at, 10); }
static double solverlab_read_double(void) { return strtod(solverlab_at, (char **)&solverlab_at); }
static bool solverlab_read_bool(void) { return !solverlab_take("false") && solverlab_take("true"); }

/* The next byte of a string, or -1 at its end. Only ASCII is ever escaped. */
static int solverlab_read_byte(void) {
  static const char escapes[] = "b\bf\fn\nr\rt\t\"\"\\\\//";
  const unsigned char byte = *solverlab_at++;
  if (byte != '\\') return byte == '"' ? -1 : byte;
  if (*solverlab_at != 'u') return strchr(escapes, *solverlab_at++)[1];
  const char digits[] = {solverlab_at[3], solverlab_at[4], 0};
  solverlab_at += 5;
  return (int)strtol(digits, NULL, 16);
}

static void solverlab_write_text(const char *text, size_t length) {
  fputc('"', solverlab_out);
  for (size_t at = 0; at < length; at++) {
    const unsigned char byte = text[at];
    if (byte < ' ' || byte == '"' || byte == '\\') fprintf(solverlab_out, "\\u%04x", byte);
    else fputc(byte, solverlab_out);
  }
  fputc('"', solverlab_out);
}

/* Always with a point or an exponent, so that it never passes for a whole number. */
static void solverlab_write_double(double number) {
  char digits[40];
  snprintf(digits, sizeof digits, "%.17g", number);
  if (isfinite(number)) fprintf(solverlab_out, "%s%s", digits, strpbrk(digits, ".e") ? "" : ".0");
  else fputs(isnan(number) ? "\"NaN\"" : number > 0 ? "\"Infinity\"" : "\"-Infinity\"", solverlab_out);
}

static void solverlab_refuse_cycle(size_t nodes) {
  if (nodes > SOLVERLAB_MOST_NODES) fputs("the nodes of the answer form a cycle\n", stderr), _Exit(1);
}

static void solverlab_answer(char **cases, long take, long passes) {
  char *counts;
  size_t size;
  FILE *counted = open_memstream(&counts, &size);
  solverlab_ns = 0;
  fputs("\"answers\":[", solverlab_out);
  while (passes-- > 0) {
    for (long index = 0; index < take; index++) {
      if (passes == 0 && index > 0) fputc(',', solverlab_out);
      solverlab_at = cases[index], solverlab_writes = passes == 0;
      solverlab_solve();
      const char *own = solverlab_take_counts();
      if (own && passes == 0) fprintf(counted, "%s%s", index ? "," : "", own);
    }
  }
  fclose(counted), fprintf(solverlab_out, "],\"ns\":%lld,\"counts\":[%s]", solverlab_ns, counts), free(counts);
}

int main(void) {
  FILE *requests = fdopen(3, "r"), *replies = fdopen(4, "w");
  char request[80], **cases = NULL;
  long held = 0, take, passes;
  if (getenv("SOLVERLAB_PRINTS")) setvbuf(stdout, NULL, _IONBF, 0);
  fputs("@solverlab {\"protocol\":1,\"problems\":[]}\n", replies);
  while (fflush(replies) == 0 && fgets(request, sizeof request, requests)) {
    /* A reply is sent whole, or not at all if the solution crashes. */
    char *reply;
    size_t size;
    solverlab_out = open_memstream(&reply, &size);
    if (sscanf(request, "load %ld", &take) == 1) {
      while (held > 0) free(cases[--held]);
      free(cases), cases = (char **)calloc(take + 1, sizeof *cases);
      for (size_t room = 0; held < take && getline(&cases[held], &room, requests) > 0; room = 0) held++;
    } else if (sscanf(request, "solve %ld %ld", &take, &passes) == 2) {
      solverlab_answer(cases, take, passes);
    }
    fclose(solverlab_out), fprintf(replies, "@solverlab {%s}\n", reply), free(reply);
  }
  _Exit(0);
}
