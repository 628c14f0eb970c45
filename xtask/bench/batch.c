// For each line of `batch`, a generator, its parameters and a count, with tabs between them,
// prints the seconds that C takes to get that many levels in one array.

#define _POSIX_C_SOURCE 200809L

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "levelsmith.h"

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static int fail(const char *cause) {
  fprintf(stderr, "%s\n", cause);
  return 1;
}

int main(void) {
  char line[1 << 14];
  while (fgets(line, sizeof line, stdin)) {
    const char *job = strtok(line, "\t"), *generator = strtok(NULL, "\t");
    const char *params = strtok(NULL, "\t"), *count = strtok(NULL, "\n");
    if (!count || strcmp(job, "batch") != 0) return fail("expected a batch, in four fields");

    LsPlan *plan;
    LsShape shape;
    uint8_t *tiles;
    double started = now();
    if (ls_plan_new(generator, params, &plan) ||
        ls_batch(plan, 0, strtoull(count, NULL, 10), &shape, &tiles)) {
      return fail(ls_error_message());
    }
    printf("%.9f\n", now() - started);
    fflush(stdout);
    ls_free(tiles);
    ls_plan_free(plan);
  }
  return 0;
}
