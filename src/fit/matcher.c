#include "fit/matcher.h"

#include "base/bits.h"
#include "gfx/cell.h"

/* How far a channel must vary within a cell for any shape to show, and for a mosaic's to. */
#define FLAT_RANGE 4.0F
#define MOSAIC_RANGE 20.0F
/* Below this range a field is smooth enough to be matched by its dots, which is quicker. */
#define FINE_RANGE 28.0F

/* The error that a sample adds where a shape sticks out from a hard edge, as a thorn or a notch. */
#define THORN_ERROR 0.012F

/* How much the eye minds an error in red, green and blue, as square roots. */
#define CHANNEL_WEIGHTS ((floats){0.71F, 1, 0.5F, 0})

static inline ALWAYS_INLINE struct match survey(const floats *samples, int count)
{
	struct match match = {.least = samples[0], .most = samples[0]};
	floats sum = RGBA_NONE;

#pragma GCC unroll 8
	for (int i = 0; i < count; i += 4) {
		const floats *four = samples + i;

		sum += (four[0] + four[1]) + (four[2] + four[3]);
		match.least = floats_min(match.least, floats_min(floats_min(four[0], four[1]),
		                                                 floats_min(four[2], four[3])));
		match.most = floats_max(match.most, floats_max(floats_max(four[0], four[1]),
		                                               floats_max(four[2], four[3])));
	}
	match.mean = match.ink = match.ground = sum / (float)count;
	floats range = (match.most - match.least) * CHANNEL_WEIGHTS;
	int is_blue = (range[BLUE] > range[RED]) & (range[BLUE] > range[GREEN]);

	match.channel = is_blue * BLUE + (1 - is_blue) * (range[GREEN] >= range[RED]);
	return match;
}

static inline float range_of(const struct match *match)
{
	return floats_greatest((match->most - match->least) * CHANNEL_WEIGHTS);
}

static inline ALWAYS_INLINE void score_batch(const struct shape_weights *weights,
                                             const float *levels, int count, int first,
                                             floats *scores)
{
	const floats(*batch)[BATCH] = weights->by_sample[first / BATCH];
	floats sums[BATCH] = {0};

#pragma GCC unroll 4
	for (int i = 0; i < count; i += 2)
#pragma GCC unroll 5
		for (int n = 0; n < BATCH; n++)
			sums[n] += batch[i][n] * levels[i] + batch[i + 1][n] * levels[i + 1];
	memcpy(scores, sums, sizeof sums);
}

/* The shape whose score is furthest from 0. */
static inline ALWAYS_INLINE int best_shape(const struct shape_weights *weights, const float *levels,
                                           int count, int shapes)
{
	floats best = {0};
	ints winners = {0};

	for (int first = 0; first * LANES < shapes; first += BATCH) {
		floats scores[BATCH];

		score_batch(weights, levels, count, first, scores);
#pragma GCC unroll 5
		for (int n = 0; n < BATCH; n++) {
			floats square = scores[n] * scores[n];
			ints wins = square > best;

			winners = (winners & ~wins) | (wins & (first + n));
			best = floats_max(best, square);
		}
	}
	int left = best[1] > best[0];
	int right = 2 + (best[3] > best[2]);
	int lane = best[right] > best[left] ? right : left;

	return winners[lane] * LANES + lane;
}

/* The levels of four dots: two lines of them, from four lines of the finest samples. */
static inline floats dots_of_lines(const float *levels)
{
	floats upper = floats_load(levels) + floats_load(levels + SAMPLES_ACROSS);
	floats lower =
		floats_load(levels + 2 * SAMPLES_ACROSS) + floats_load(levels + 3 * SAMPLES_ACROSS);

	return (floats){upper[0], upper[2], lower[0], lower[2]} +
	       (floats){upper[1], upper[3], lower[1], lower[3]};
}

static inline ALWAYS_INLINE void keep_pattern(const struct matcher *matcher, const float *levels,
                                              int count, struct pattern *pattern)
{
	floats upper = count == DOT_SAMPLES ? floats_load(levels) : dots_of_lines(levels);
	floats lower = count == DOT_SAMPLES ? floats_load(levels + LANES)
	                                    : dots_of_lines(levels + SAMPLES / 2);
	float score = matcher_score_dots(matcher, upper, lower, pattern->shape);
	float scale = score != 0 ? PATTERN_UNIT / score : 0;
	int32_t whole[DOT_SAMPLES];

	memcpy(whole,
	       (ints[]){floats_whole(floats_clamp(upper * scale, -INT8_MAX, INT8_MAX)),
	                floats_whole(floats_clamp(lower * scale, -INT8_MAX, INT8_MAX))},
	       sizeof whole);
	for (int dot = 0; dot < DOT_SAMPLES; dot++)
		pattern->levels[dot] = (int8_t)whole[dot];
}

/* Sets the colours and the pattern for a shape. `levels` are those of the match's channel. */
static inline ALWAYS_INLINE void adopt(const struct matcher *matcher, const floats *samples,
                                       int count, const float *levels, int shape,
                                       struct match *match, struct pattern *pattern)
{
	const struct shape_weights *weights = &matcher->weights[pattern->sampling];
	floats score = {0};

#pragma GCC unroll 8
	for (int i = 0; i < count; i += 4) {
		floats four = floats_load(weights->by_shape[shape] + i);

		score += (samples[i] * four[0] + samples[i + 1] * four[1]) +
		         (samples[i + 2] * four[2] + samples[i + 3] * four[3]);
	}
	if (fabsf(score[match->channel]) < FLAT_RANGE / 4)
		return;
	floats difference = score / weights->deviations[shape];

	match->ink = match->mean + difference * (1 - matcher->covers[shape]);
	match->ground = match->ink - difference;
	pattern->shape = (int8_t)shape;
	keep_pattern(matcher, levels, count, pattern);
}

static inline void take_channel(const floats *samples, int count, const struct match *match,
                                float *levels)
{
	int channel = match->channel;
	float mean = match->mean[channel];

#pragma GCC unroll 8
	for (int i = 0; i < count; i += LANES)
		floats_store(levels + i,
		             (floats){samples[i][channel], samples[i + 1][channel],
		                      samples[i + 2][channel], samples[i + 3][channel]} -
		                     mean);
}

/* The colours in a cell nearly always lie along one line, so one channel tells its pattern. */
static inline ALWAYS_INLINE void find(const struct matcher *matcher, const floats *samples,
                                      int count, struct match *match, struct pattern *pattern)
{
	float levels[SAMPLES];

	take_channel(samples, count, match, levels);
	int best =
		best_shape(&matcher->weights[pattern->sampling], levels, count,
	                   range_of(match) < MOSAIC_RANGE ? matcher->block_count : matcher->count);

	adopt(matcher, samples, count, levels, count == SAMPLES ? matcher->widened[best] : best,
	      match, pattern);
}

static inline void reduce_to_dots(const floats *samples, floats *dots)
{
#pragma GCC unroll 8
	for (int dot = 0; dot < DOT_SAMPLES; dot++) {
		const floats *corner = samples + first_sample_of(dot);

		dots[dot] = ((corner[0] + corner[1]) +
		             (corner[SAMPLES_ACROSS] + corner[SAMPLES_ACROSS + 1])) /
		            4;
	}
}

/* Each count has a call of its own, so that the compiler can unroll the loops. */
struct match matcher_find(const struct matcher *matcher, const floats *samples,
                          enum sampling sampling, struct pattern *pattern)
{
	const floats *coarse = samples;
	floats dots[DOT_SAMPLES];

	if (sampling != BY_DOTS) {
		reduce_to_dots(samples, dots);
		coarse = dots;
	}
	struct match match = survey(coarse, DOT_SAMPLES);

	pattern->shape = NO_SHAPE;
	if (sampling == BY_BLURRED_SAMPLES)
		match = survey(samples, SAMPLES);
	if (range_of(&match) < FLAT_RANGE)
		return match;
	if (sampling == BY_SAMPLES && range_of(&match) < FINE_RANGE)
		sampling = BY_DOTS;
	pattern->sampling = (uint8_t)sampling;
	if (sampling == BY_DOTS)
		find(matcher, coarse, DOT_SAMPLES, &match, pattern);
	else
		find(matcher, samples, SAMPLES, &match, pattern);
	return match;
}

struct match matcher_split(const floats *samples)
{
	struct match match = survey(samples, SAMPLES);
	float middle = (match.least[match.channel] + match.most[match.channel]) / 2;
	floats sum = RGBA_NONE;

	match.mask = 0;
#pragma GCC unroll 8
	for (int i = 0; i < SAMPLES; i++)
		match.mask |= (uint32_t)(samples[i][match.channel] > middle) << i;
	if (range_of(&match) < FLAT_RANGE) {
		match.mask = 0;
		return match;
	}
#pragma GCC unroll 8
	for (int i = 0; i < SAMPLES; i++)
		sum += (floats)((ints)samples[i] & -(int32_t)(match.mask >> i & 1));
	float count = (float)bits_count(match.mask);

	match.ink = sum / count;
	match.ground = floats_max(match.mean * SAMPLES - sum, RGBA_NONE) / (SAMPLES - count);
	return match;
}

/* With the samples beside, above and below its own. */
static inline uint32_t mask_grown(uint32_t mask)
{
	return mask | (mask & 0x77777777) << 1 | (mask & 0xeeeeeeee) >> 1 | mask << SAMPLES_ACROSS |
	       mask >> SAMPLES_ACROSS;
}

/* `near_ink` and `near_ground` have the samples that each side of the true edge comes near to. */
static inline float thorn_error(const struct shape *shape, uint32_t near_ink, uint32_t near_ground)
{
	return THORN_ERROR *
	       (float)bits_count((shape->inked & ~near_ink) | (shape->bare & ~near_ground));
}

/*
 * Errors are in units of the two colours' difference; `mean` is the part of it that the cell has.
 */
static inline int nearest_shape(const struct matcher *matcher, const float *levels, float mean,
                                uint32_t mask, bool *is_swapped)
{
	const uint32_t near[] = {mask_grown(mask), mask_grown(~mask)};
	const struct shape_weights *weights = &matcher->weights[BY_BLURRED_SAMPLES];
	floats scores[MOST_SHAPES / LANES];
	float least = mean > 0.5F ? (1 - mean) * (1 - mean) : mean * mean;
	int best = NO_SHAPE;

	for (int first = 0; first * LANES < matcher->count; first += BATCH)
		score_batch(weights, levels, SAMPLES, first, scores + first);
	for (int first = 0; first < matcher->count; first += LANES) {
		floats score = scores[first / LANES];
		floats deviation = floats_load(weights->deviations + first);
		floats miss = floats_load(matcher->covers + first) - mean;
		floats swapped_miss = 1 - floats_load(matcher->covers + first) - mean;
		floats errors = floats_load(matcher->handicaps + first) + deviation * deviation +
		                floats_min(miss * miss - 2 * deviation * score,
		                           swapped_miss * swapped_miss + 2 * deviation * score);

		for (int lane = 0; lane < LANES; lane++) {
			if (errors[lane] >= least)
				continue;
			bool swaps = score[lane] < 0;
			float error = errors[lane] + thorn_error(&matcher->shapes[first + lane],
			                                         near[swaps], near[!swaps]);

			best = error < least ? first + lane : best;
			least = error < least ? error : least;
		}
	}
	*is_swapped = best == NO_SHAPE ? mean > 0.5F : scores[best / LANES][best % LANES] < 0;
	return best < matcher->count ? best : NO_SHAPE;
}

bool matcher_fit(const struct matcher *matcher, const floats *samples, const floats *colours,
                 struct match *match, struct pattern *pattern)
{
	/* The samples, as parts of the way from the second colour to the first. */
	floats way = (colours[0] - colours[1]) * CHANNEL_WEIGHTS * CHANNEL_WEIGHTS;
	float levels[SAMPLES];
	float parts[SAMPLES];
	bool is_swapped;

	way /= floats_sum(way * (colours[0] - colours[1])) + 1;
	float scale = floats_sum((match->ink - match->ground) * way) /
	              (match->ink - match->ground)[match->channel];

	take_channel(samples, SAMPLES, match, levels);
	for (int i = 0; i < SAMPLES; i++)
		parts[i] = levels[i] * scale;
	int best = nearest_shape(matcher, parts, floats_sum((match->mean - colours[1]) * way),
	                         match->mask, &is_swapped);

	pattern->shape = NO_SHAPE;
	pattern->sampling = BY_BLURRED_SAMPLES;
	match->ink = match->ground = match->mean;
	if (best != NO_SHAPE)
		adopt(matcher, samples, SAMPLES, levels, best, match, pattern);
	return is_swapped;
}
