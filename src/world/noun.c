#include "world/noun.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

Noun noun_of(const char *type) {
  bool is_plural = text_ends_with(type, "s") && !text_ends_with(type, "ss");
  Noun noun;
  snprintf(noun.text, sizeof noun.text, "%s %.32s%s", strchr("aeiou", type[0]) ? "an" : "a", type,
           is_plural ? " object" : "");
  return noun;
}
