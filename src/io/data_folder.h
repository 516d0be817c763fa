/* Where the player's own scenes/, scripts/, shaders/ and assets/ are. */
#pragma once

/* Goes by where the program itself is. For the caller to free; NULL if there is none. */
char *data_folder_find(void);
