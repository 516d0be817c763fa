/* A browser writes nothing but PNGs, and its download is to stay small. What only exports need is
 * reached through these two, so that the linker leaves it out there. */
#pragma once

#ifdef __EMSCRIPTEN__
#define HAS_EXPORTS 0
#else
#define HAS_EXPORTS 1
#endif

#define IF_EXPORTS(value) (HAS_EXPORTS ? (value) : 0)
