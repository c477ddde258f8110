/* elf.h: finds the device code in an object, archive, library or executable from jitcu-nvcc. */
#ifndef RUNTIME_ELF_H
#define RUNTIME_ELF_H

#include "support/common.h"
#include "support/vec.h"

/* Each is one whole envelope (support/image.h). */
typedef VEC(Bytes) ImageList;

/* Whether a file starts as an ELF file or an archive does. */
bool elf_is_binary(Bytes file);

/* Adds at least one image to `found`, in the arena, or returns why not. Any bytes are safe. */
const char *elf_find_images(Bytes file, Arena *arena, ImageList *found);

#endif
