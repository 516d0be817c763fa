#include "objects/text/text.h"

static const Param PARAMS[] = {
    PARAM(TextParams, text, .initial = "\"\"", .example = "\"Title\"",
          .doc = "What it says, in UTF-8. A newline starts a new line."),
    PARAM(TextParams, font, .initial = "\"sans-serif\"",
          .doc = "\"sans-serif\", \"serif\" and \"monospace\" come with the player, and are the "
                 "same on every system. Any family that is installed will do too, as in "
                 "\"DejaVu Sans:bold\"."),
    PARAM(TextParams, place, .handle = HANDLE_IN_PICTURE, .initial = "[0.5, 0.88]", .min = -10,
          .max = 10, .slider_max = 1,
          .doc = "[x, y] from 0 to 1, from the picture's top left. The text is centered on y."),
    PARAM(TextParams, align, .initial = "\"center\"", CHOICES("left", "center", "right"),
          .doc = "Which part of each line is at x."),
    PARAM(TextParams, size, .initial = "0.04", .min = 0.001, .max = 1, .slider_max = 0.3,
          .doc = "The letters' size, as a share of the picture's height."),
    PARAM(TextParams, width, .initial = "0.9", .min = 0, .max = 10, .slider_max = 1,
          .doc = "Lines wrap to fit this share of the picture's width."),
    PARAM(TextParams, color, .initial = "\"#ffffff\"",
          .doc = "Its color, which exposure and grading leave alone."),
    PARAM(TextParams, opacity, .initial = "1", FRACTION,
          .doc = "How solid the letters are. 0 hides them."),
    PARAM(TextParams, shadow, .initial = "0.6", FRACTION,
          .doc = "The darkness of a soft shadow that keeps it readable."),
    PARAM(TextParams, backing, .initial = "0", FRACTION, .doc = "The darkness of a box behind it."),
};

const ObjectType text_type = {
    .name = "text",
    .doc = "A title or a caption, in the window and in rendered frames. Each paragraph runs in the "
           "direction of its first letter, and letters that the font lacks come from another.",
    .params = PARAM_TABLE(TextParams, PARAMS),
};
