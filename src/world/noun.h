/* How a message speaks of an object of some type. */
#pragma once

typedef struct Noun {
  char text[48];
} Noun;

/* "a flock", or where the type's name is a plural, "an instances object". */
Noun noun_of(const char *type);
