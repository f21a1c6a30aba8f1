#include "compare/compare.h"
#include "fuzz.h"
#include "support/fixture.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	const char *path = scratch_bytes("golden", data, size);
	struct cell cells[] = {{'a', 0}, {'b', 2 << PEN_FG_SHIFT}, CELL_EMPTY, CELL_EMPTY};
	const struct grid frame = {.cols = 2, .rows = 2, .cells = cells};
	struct comparison comparison;
	struct clusters clusters = {0};
	struct error error;

	for (int kind = 0; kind < 6 && compare_open(&comparison, path, &clusters, &error); kind++) {
		comparison.format = (enum snapshot_format)(kind / 2);
		comparison.headings = kind % 2;
		if (compare_frame(&comparison, &frame, 0, &error) == STATUS_DONE)
			compare_end(&comparison, &error);
		compare_close(&comparison);
	}
	clusters_free(&clusters);
	return 0;
}
