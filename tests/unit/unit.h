/* What every unit test shares: cmocka, checks that say what they found, and random inputs. */
#pragma once

#include "base/memory.h"
#include "base/random.h"
#include "base/vector.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>

/* It needs the headers above. */
#include <cmocka.h>

#define TEST(name) static void name(void **unused __attribute__((unused)))
#define CASE cmocka_unit_test
/* An argument such as "*thread*" picks tests by name. */
#define RUN_TESTS(...)                                                                             \
  int main(int count, char **arguments) {                                                          \
    if (count > 1) cmocka_set_test_filter(arguments[1]);                                           \
    const struct CMUnitTest tests[] = {__VA_ARGS__};                                               \
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;                                         \
  }

/* fail_msg never returns, and abort says so to the compiler. */
#define CHECK(condition, ...)                                                                      \
  do {                                                                                             \
    if (!(condition)) {                                                                            \
      fail_msg(__VA_ARGS__);                                                                       \
      abort();                                                                                     \
    }                                                                                              \
  } while (0)

/* These fail on NaN. */
#define CHECK_NEAR(actual, expected, tolerance)                                                    \
  do {                                                                                             \
    double got_ = (actual), wanted_ = (expected);                                                  \
    CHECK(fabs(got_ - wanted_) <= (tolerance), "%s is %.12g, not %.12g", #actual, got_, wanted_);  \
  } while (0)
#define CHECK_SAME_POINT(a, b, tolerance) CHECK_NEAR(vec3_distance(a, b), 0, tolerance)
#define CHECK_HAS(string, part) CHECK(strstr(string, part), "\"%s\" lacks \"%s\"", string, part)

/* In the cube that reaches `half` each way from the origin. */
static inline Vec3 random_point(Random *random, double half) {
  double x = random_between(random, -half, half), y = random_between(random, -half, half);
  return (Vec3){x, y, random_between(random, -half, half)};
}
