// What the tests share. A failed expectation is printed, and ends the program.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "levelsmith.h"

#define EXPECT(claim) expect((claim), #claim, __FILE__, __LINE__)
#define OK(call) EXPECT((call) == LS_STATUS_OK)
#define FAILS(call, status, words) EXPECT((call) == (status) && strstr(ls_error_message(), (words)))
#define BYTES(text) (const uint8_t *)(text), strlen(text)

static inline void expect(bool holds, const char *claim, const char *file, int line) {
  if (!holds) {
    fprintf(stderr, "%s:%d: not so: %s\nlast error: %s\n", file, line, claim, ls_error_message());
    exit(1);
  }
}

static inline LsLevel *make(const char *generator, const char *params, uint64_t seed) {
  LsPlan *plan;
  LsLevel *level;
  OK(ls_plan_new(generator, params, &plan));
  OK(ls_generate(plan, seed, &level));
  ls_plan_free(plan);
  return level;
}
