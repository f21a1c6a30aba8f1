#include "gfx/cell.h"

const struct attribute attributes[ATTR_COUNT] = {
	{ATTR_BOLD, 1, 22, "bold", "bold"},      {ATTR_DIM, 2, 22, "dim", "dim"},
	{ATTR_ITALIC, 3, 23, "italic", "sitm"},  {ATTR_UNDERLINE, 4, 24, "underline", "smul"},
	{ATTR_BLINK, 5, 25, "blink", "blink"},   {ATTR_REVERSE, 7, 27, "reverse", "rev"},
	{ATTR_HIDDEN, 8, 28, "hidden", "invis"}, {ATTR_STRIKE, 9, 29, "strike", "smxx"},
};
