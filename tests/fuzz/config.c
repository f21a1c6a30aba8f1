#include "settings/config.h"

#include "fuzz.h"
#include "support/fixture.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct settings *settings = settings_create();
	struct error error;
	char safe[PRINTABLE_SIZE];

	if (config_read(settings, scratch_bytes("config", data, size), &error))
		settings_resolve(settings);
	else
		make_printable(safe, error.text);
	settings_destroy(settings);
	return 0;
}
