#include "sim/keys.h"

#include <stddef.h>
#include <strings.h>

const struct key_binding key_bindings[] = {{"Tab", KEY_NEXT_SCENE}, {"S-Tab", KEY_PREVIOUS_SCENE},
                                           {"r", KEY_RESTART},      {"a", KEY_AUTOPILOT},
                                           {"Left", KEY_LEFT},      {"h", KEY_LEFT},
                                           {"Right", KEY_RIGHT},    {"l", KEY_RIGHT},
                                           {"Up", KEY_UP},          {"k", KEY_UP},
                                           {"Down", KEY_DOWN},      {"j", KEY_DOWN},
                                           {"Space", KEY_BUTTON},   {" ", KEY_BUTTON},
                                           {"[", KEY_LESS},         {"]", KEY_MORE},
                                           {"Enter", KEY_BURST},    {"C-j", KEY_BURST},
                                           {"t", KEY_THEME},        {"q", KEY_QUIT},
                                           {"Escape", KEY_QUIT},    {"C-c", KEY_INTERRUPT},
                                           {"C-\\", KEY_ABORT},     {"p", KEY_PAUSE},
                                           {"+", KEY_FASTER},       {"=", KEY_FASTER},
                                           {"-", KEY_SLOWER},       {"g", KEY_GLYPHS},
                                           {"?", KEY_HELP},         {"C-l", KEY_REPAINT},
                                           {"C-z", KEY_SUSPEND},    {"Backspace", KEY_UNUSED},
                                           {"Insert", KEY_UNUSED},  {"Delete", KEY_UNUSED},
                                           {"Home", KEY_UNUSED},    {"End", KEY_UNUSED},
                                           {"PageUp", KEY_UNUSED},  {"PageDown", KEY_UNUSED},
                                           {NULL, KEY_UNUSED}};

const struct key_binding *key_find(const char *name)
{
	for (const struct key_binding *binding = key_bindings; binding->name != NULL; binding++)
		if (strcasecmp(binding->name, name) == 0)
			return binding;
	return NULL;
}

const char *key_name(enum key key)
{
	const struct key_binding *binding = key_bindings;

	while (binding->key != key)
		binding++;
	return binding->name;
}
