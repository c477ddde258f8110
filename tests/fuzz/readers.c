/* readers.c: fuzzes the readers of .npy and ELF files. The tests of the commands leave seeds:
 *
 *   JITCU_SEEDS=$PWD/seeds ctest --test-dir build -R commands/
 *   ninja -C build fuzz-readers && build/tests/fuzz/fuzz-readers -max_total_time=1200 seeds */
#include "runtime/elf.h"
#include "support/image.h"
#include "tools/jitcu/launch/npy.h"

#include <assert.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Whatever is accepted lies inside the file, and is read back alike once it is written. */
static void try_npy(Bytes file)
{
    NpyArray array, again;
    if (npy_parse(file, &array))
        return;
    assert((const char *)array.data.data + array.data.size <= (const char *)file.data + file.size);
    Text written = {0};
    npy_format_header(&array, &written);
    text_add_bytes(&written, array.data.data, array.data.size);
    const char *problem = npy_parse((Bytes){written.chars, written.length}, &again);
    assert(!problem && again.rank == array.rank && again.data.size == array.data.size);
    assert(memcmp(again.shape, array.shape, array.rank * sizeof *array.shape) == 0);
    text_free(&written);
}

/* Whatever is found is a whole image. */
static void try_elf(Bytes file)
{
    Arena arena = {0};
    ImageList images = {0};
    if (elf_is_binary(file) && !elf_find_images(file, &arena, &images)) {
        VEC_EACH (bytes, images) {
            Image image;
            const char *problem = image_open(*bytes, &image);
            assert(!problem);
            arena_copy(&arena, image.bitcode.data, image.bitcode.size);
        }
    }
    arena_free(&arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    try_npy((Bytes){data, size});
    try_elf((Bytes){data, size});
    return 0;
}
