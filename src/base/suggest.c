#include "base/suggest.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "base/maths.h"

static bool same_letter(char a, char b)
{
	return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Letters to insert, drop, change or swap with their neighbour. */
static int edit_distance(const char *a, const char *b)
{
	int a_length = (int)strnlen(a, SUGGEST_MAX_NAME);
	int b_length = (int)strnlen(b, SUGGEST_MAX_NAME);
	int cost[SUGGEST_MAX_NAME + 1][SUGGEST_MAX_NAME + 1] = {{0}};

	for (int i = 0; i <= a_length; i++) {
		for (int j = 0; j <= b_length; j++) {
			if (i == 0 || j == 0) {
				cost[i][j] = i + j;
				continue;
			}
			int best = min_int(cost[i - 1][j], cost[i][j - 1]) + 1;

			best = min_int(best, cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
			if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
			    same_letter(a[i - 2], b[j - 1]))
				best = min_int(best, cost[i - 2][j - 2] + 1);
			cost[i][j] = best;
		}
	}
	return cost[a_length][b_length];
}

struct suggestion suggest_for(const char *typed)
{
	return (struct suggestion){.typed = typed,
	                           .prefix = "",
	                           .distance = 2 + (int)strnlen(typed, SUGGEST_MAX_NAME) / 5};
}

void suggest_consider(struct suggestion *suggestion, const char *name)
{
	bool is_part = strlen(suggestion->typed) >= 3 && strstr(name, suggestion->typed) != NULL;
	int distance = is_part ? 1 : edit_distance(suggestion->typed, name);

	if (distance < suggestion->distance) {
		suggestion->distance = distance;
		snprintf(suggestion->nearest, sizeof suggestion->nearest, "%s", name);
	}
}

bool suggest_error(const struct suggestion *suggestion, const char *kind, const char *advice,
                   struct error *error)
{
	if (suggestion->nearest[0] == '\0')
		return error_set(error, "unknown %s '%s%.60s'; %s", kind, suggestion->prefix,
		                 suggestion->typed, advice);
	return error_set(error, "unknown %s '%s%.60s'; did you mean '%s%s'?", kind,
	                 suggestion->prefix, suggestion->typed, suggestion->prefix,
	                 suggestion->nearest);
}
