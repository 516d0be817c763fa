/* Linked into the sanitized player, in place of the C library's dlclose. If the OpenGL driver were
 * unloaded, all that its globals hold would look leaked, by a module with no name to suppress. */
#include <dlfcn.h>

int dlclose(void *handle) {
  (void)handle;
  return 0;
}
