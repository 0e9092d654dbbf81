// What the targets that make or load images share.
#pragma once

#include "isa/image.h"
#include "tests/fuzz/fuzz.h"

// Loads an image file whatever its checksum, which random changes would never get right.
bool load_resealed(const char *bytes, size_t size, Image *image);
// The image is saved and loaded unchanged, and its listing is safe to show.
void expect_sound_image(const Image *image);
// Replaces or inserts a valid instruction in the image file that starts at byte `start`.
bool mutate_code(Buffer *input, size_t start, Random *random);
