/* JSON as people write it: comments and trailing commas are allowed, every value knows its line and
 * column, and a mistake is explained. cJSON does the parsing. */
#pragma once

#include "base/report.h"
#include "param/value.h"

/* Returns false when there is no value to be had. A repeated key is reported and then dropped, so
 * that the caller can go on to find the file's other mistakes. */
bool json_parse(const char *file, const char *text, size_t length, Value *value, Report *report);
/* At most how many bytes parsing takes, which can be a hundred times the text's own. */
size_t json_footprint(const char *text, size_t length);
/* Parses text that the program itself holds. */
Value json_constant(const char *text);
/* A copy of the text with its comments turned to spaces, so that offsets still hold. */
char *json_without_comments(const char *text, size_t length);

/* On one line. Numbers get the fewest digits that read back exactly. */
void json_write(const Value *value, Text *text);
/* Over several lines where one would be long, for a value that starts `indent` spaces in. */
void json_write_indented(const Value *value, int indent, Text *text);
/* With the colon that follows it. */
void json_write_key(const char *key, Text *text);

typedef struct Quoted {
  char text[72];
} Quoted;

/* The value as a message should show it, cut short if need be. */
Quoted json_quote(const Value *value);
