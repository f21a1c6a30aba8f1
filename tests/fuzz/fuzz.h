/* libFuzzer calls this with each input. */
#ifndef MOTES_TESTS_FUZZ_FUZZ_H
#define MOTES_TESTS_FUZZ_FUZZ_H

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
