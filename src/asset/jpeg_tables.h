/* stb_image trusts a JPEG's Huffman tables (ITU-T T.81, annex B), and crashes on bad ones. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Whether every table is whole, and is there before a scan uses it. True of any other format. */
bool jpeg_tables_are_sound(const unsigned char *bytes, size_t size);
