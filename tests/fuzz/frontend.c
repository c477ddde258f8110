/* frontend.c: fuzzes the native frontend, from the preprocessor to the IR. Any input must give
 * either a message or modules that LLVM's verifier accepts.
 *
 *   ninja -C build fuzz-frontend
 *   build/tests/fuzz/fuzz-frontend -max_len=4096 CORPUS tests/dialect tests/conformance/language */
#include "frontend/native/native.h"
#include "support/image.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/BitReader.h>
#include <llvm-c/Core.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void verify(Bytes bitcode)
{
    LLVMContextRef context = LLVMContextCreate();
    LLVMMemoryBufferRef buffer =
        LLVMCreateMemoryBufferWithMemoryRange(bitcode.data, bitcode.size, "", false);
    LLVMModuleRef module;
    if (LLVMParseBitcodeInContext2(context, buffer, &module) ||
        LLVMVerifyModule(module, LLVMPrintMessageAction, NULL))
        abort();
    LLVMDisposeMemoryBuffer(buffer);
    LLVMContextDispose(context);
}

/* An #include must not wander through the machine's files. */
static bool names_a_path(const uint8_t *data, size_t size)
{
    return memmem(data, size, "\"/", 2) || memmem(data, size, "</", 2) ||
           memmem(data, size, "../", 3);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const VirtualHeader empty[] = {
        {"stdio.h", ""}, {"stdlib.h", ""}, {"string.h", ""}, {"math.h", ""}};
    if (!size || names_a_path(data, size))
        return -1;
    FrontendInput input = {.path = "fuzz.cu",
                           .text = {data, size},
                           .language = size % 8 == 0 ? LANGUAGE_C : LANGUAGE_CUDA,
                           .debug = size % 3 == 0,
                           .arch = 900,
                           .cuda_headers = FUZZ_HEADERS,
                           .headers = empty,
                           .header_count = COUNT_OF(empty)};
    FrontendOutput output = {0};
    Diagnostics diag = {0};
    Image image;
    bool compiled = native_compile(&input, &output, &diag);
    if (compiled == (diag.errors > 0))
        abort();
    if (compiled)
        verify(output.host_bitcode);
    if (compiled && output.device_image.size && !image_open(output.device_image, &image))
        verify(image.bitcode);

    Text message = {0};
    diag_render(&diag, &message);
    text_free(&message);
    diag_free(&diag);
    arena_free(&output.arena);
    return 0;
}
