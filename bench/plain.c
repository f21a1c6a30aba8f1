#include "baselines.h"
#include "bench.h"
#include "output/cursor.h"
#include "output/sgr.h"

struct cost baseline_plain(const struct film *film)
{
	static struct tape tape;
	struct cursor at = {CURSOR_LOST, CURSOR_LOST};
	uint64_t pen = 0;
	double start = cpu_now();

	for (const struct change *change = film->changes; change < film->changes + film->count;
	     change++) {
		char *end = buffer_reserve(&tape.bytes,
		                           SGR_MAX_BYTES + CURSOR_MAX_BYTES + GLYPH_MAX_BYTES);

		if (change->row < 0) {
			tape_end_frame(&tape);
			continue;
		}
		if (change->row != at.row || change->col < at.col)
			end = cursor_put_move(end, (struct cursor){CURSOR_LOST, CURSOR_LOST},
			                      (struct cursor){change->col, change->row}, false);
		else if (change->col > at.col)
			end = csi_put(end, change->col - at.col, 'C');
		end = clusters_put(NULL, change->cell.glyph, sgr_put(end, pen, change->cell.pen));
		tape.bytes.length = (size_t)(end - tape.bytes.data);
		at = (struct cursor){change->col + 1, change->row};
		pen = change->cell.pen;
	}
	return tape_judge(&tape, film, cpu_now() - start);
}
