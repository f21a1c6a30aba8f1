/* How the hole looks: a plain glow; or a dark horizon in a tilted disc of hot gas. */
#include "effects/blackhole/hole.h"
#include "gfx/field.h"
#include "gfx/shapes.h"
#include "gfx/warp.h"

/* In radii of the hole. */
#define GLOW_REACH 1.5

/* In radii of the horizon. */
#define DISC_START 1.12F
#define DISC_PEAK 1.45F
#define DISC_END 4.4F
#define HALO_ABOVE 1.3F /* the far side of the disc, which gravity bends over the top */
#define HALO_BELOW 0.75F
#define LENS_REACH 4.0F
#define BENDING 1.6F /* at the horizon */

#define TILT 0.2F      /* in radians, up to the right */
#define FLATNESS 0.24F /* the disc's height on the screen, as a part of its width */
#define BEAMING 0.3F   /* how much brighter the side is that comes towards us */
#define TURN 0.045     /* in radians a tick */
#define INFALL 0.06    /* in texels of the gas a tick */
#define BLOOM 2.1

enum { GLOW_PALENESS = 103 }; /* two fifths of the way to white: (255, 217, 102) for gold */
enum { GLOW_STOPS = 12 };

void hole_draw_glow(struct canvas *canvas, struct vec centre, double radius)
{
	rgb colour = canvas_role(canvas, ROLE_HEAT);
	rgb pale = rgb_blend(colour, RGB_WHITE, GLOW_PALENESS);
	struct stop stops[GLOW_STOPS + 1];
	struct ramp ramp;

	for (int i = 0; i <= GLOW_STOPS; i++) {
		double level = (double)i / GLOW_STOPS;
		paint coat = paint_over(paint_make(pale, 0.8 * level),
		                        paint_make(colour, 1 - GLOW_REACH * (1 - level)));

		stops[i] = (struct stop){level, i > 0 ? paint_colour(coat) : pale,
		                         (double)paint_opacity(coat) / OPAQUE};
	}
	ramp_init(&ramp, stops);
	field_draw_round(canvas, centre, GLOW_REACH * radius, &ramp, 1);
}

struct disc {
	const struct noise_tile *gas;
	struct vec centre;
	float per_unit;  /* radii of the horizon in a world unit */
	struct vec tilt; /* as a unit vector, and so is the turn */
	struct vec turn;
	float infall;
};

/* Places in radii of the horizon: along the disc's long axis, and down across it. */
struct places {
	floats along, down;
};

static inline struct places places_of(const struct disc *disc, floats x, float y)
{
	floats right = (x - (float)disc->centre.x) * disc->per_unit;
	float below = (y - (float)disc->centre.y) * disc->per_unit;

	return (struct places){right * (float)disc->tilt.x + below * (float)-disc->tilt.y,
	                       right * (float)disc->tilt.y + below * (float)disc->tilt.x};
}

/* The gas changes fast with distance and slowly with direction, so it lies in streaks. */
static inline ALWAYS_INLINE floats gas_at(const struct disc *disc, struct places places,
                                          floats distance)
{
	floats along = places.along / distance;
	floats down = places.down / distance;
	floats turned_x = along * (float)disc->turn.x + down * (float)-disc->turn.y;
	floats turned_y = along * (float)disc->turn.y + down * (float)disc->turn.x;
	floats streaks = noise_tile_at(disc->gas, distance * 48 + turned_x * 13 + disc->infall,
	                               turned_y * 15 + distance * 3);

	return (0.08F + 1.6F * streaks) * (1 - BEAMING * along);
}

static inline floats distance_of(struct places places)
{
	return floats_root(places.along * places.along + places.down * places.down) + 1e-6F;
}

static inline ALWAYS_INLINE floats disc_heat(const struct disc *disc, struct places places)
{
	places.down *= 1 / FLATNESS;
	if (floats_least(places.along * places.along + places.down * places.down) >=
	    DISC_END * DISC_END)
		return floats_all(0);
	floats distance = distance_of(places);
	floats inner = floats_clamp((distance - DISC_START) * (1 / (DISC_PEAK - DISC_START)), 0, 1);
	floats outer = floats_clamp((DISC_END - distance) * (1 / (DISC_END - DISC_PEAK)), 0, 1);

	return 1.1F * inner * outer * outer * gas_at(disc, places, distance);
}

/* 1 on the near side of the disc, and 0 on the far. */
static inline floats nearness_of(struct places places)
{
	return floats_clamp(0.5F + 100 * places.down, 0, 1);
}

static floats behind_horizon(const void *context, floats x, float y)
{
	const struct disc *disc = context;
	struct places places = places_of(disc, x, y);
	floats distance = distance_of(places);
	floats width = (HALO_ABOVE + HALO_BELOW) / 2 -
	               (HALO_ABOVE - HALO_BELOW) / 2 * places.down / distance;
	floats halo = floats_clamp(1 - (distance - 1) / width, 0, 1);
	floats near = nearness_of(places);
	/*
	 * Beside the horizon the near side is drawn here too, so that the two sides have no seam.
	 */
	floats heat = disc_heat(disc, places) *
	              (1 - near * floats_clamp((DISC_PEAK - distance) * 100, 0, 1));

	if (floats_greatest(halo) == 0)
		return heat;
	halo = halo * halo * (0.4F + 0.6F * halo) * gas_at(disc, places, distance);
	return floats_root(halo * halo + heat * heat);
}

static floats before_horizon(const void *context, floats x, float y)
{
	const struct disc *disc = context;
	struct places places = places_of(disc, x, y);

	return disc_heat(disc, places) * nearness_of(places) *
	       floats_clamp((DISC_PEAK - distance_of(places)) * 100, 0, 1);
}

/* What is seen beside the horizon lies behind it, and its light has been bent round. */
static void bend(const void *context, floats *x, floats *y)
{
	const struct disc *disc = context;
	floats right = *x - (float)disc->centre.x;
	floats below = *y - (float)disc->centre.y;
	floats square = floats_max(
		(right * right + below * below) * (disc->per_unit * disc->per_unit), floats_all(1));
	floats fading = floats_max(1 - square * (1 / (LENS_REACH * LENS_REACH)), floats_all(0));
	floats pull = BENDING * fading * fading / square;

	*x -= right * pull;
	*y -= below * pull;
}

void hole_draw_horizon(struct canvas *canvas, struct vec centre, double radius,
                       const struct noise_tile *gas, int64_t tick)
{
	double horizon = HORIZON_SIZE * radius;
	struct disc disc = {gas,
	                    centre,
	                    (float)(1 / horizon),
	                    vec_from_angle(TILT),
	                    vec_from_angle(wrap((double)tick * TURN, 2 * PI)),
	                    (float)wrap((double)tick * INFALL, NOISE_TILE_SIZE)};
	struct vec corner = {DISC_END * horizon, (1 + HALO_ABOVE) * horizon};
	struct ramp heat;

	ramp_of_heat(&heat, canvas_role(canvas, ROLE_HEAT), BLOOM);
	warp_draw(canvas, bend, &disc,
	          cells_near(canvas->page, centre, centre, LENS_REACH * horizon));
	field_draw_formula(
		canvas, behind_horizon, &disc,
		cells_near(canvas->page, vec_sub(centre, corner), vec_add(centre, corner), 0),
		&heat);
	shape_disc(canvas, centre, horizon, paint_with(RGB_BLACK, OPAQUE));
	field_draw_formula(canvas, before_horizon, &disc,
	                   cells_near(canvas->page, centre, centre, DISC_PEAK * horizon), &heat);
}
