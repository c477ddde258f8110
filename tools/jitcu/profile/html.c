/* html.c: the profile as one self-contained page. The page is fixed text, and draws itself from
 * the data that this file adds as JSON, so nothing of the user's is ever parsed as markup. */
#include "support/text.h"
#include "tools/jitcu/profile/profile.h"

#define EMBED(name, file)                                                                      \
    __asm__(".pushsection .rodata\n" #name ": .incbin \"" PAGE_FOLDER "/" file "\"\n.byte 0\n" \
            ".popsection\n");                                                                  \
    extern const char name[] __attribute__((visibility("hidden")))

EMBED(page_style, "page.css");
EMBED(page_script, "page.js");

enum { WARP = 32, SHARED_STEPS = 96 };

/* ---- Occupancy, as each of its three inputs varies ---- */

static void add_point(json_t *curve, size_t x, jitcu_occupancy occupancy)
{
    json_array_append_new(curve, json_pack("[If]", (json_int_t)x, occupancy.fraction));
}

static json_t *curves_json(const jitcu_gpu *gpu, const jitcu_kernel_profile *kernel)
{
    unsigned threads = kernel->block[0] * kernel->block[1] * kernel->block[2];
    unsigned registers = kernel->registers;
    size_t shared = kernel->shared_bytes, shared_step = gpu->shared_per_block_opt_in / SHARED_STEPS;
    json_t *by_block = json_array(), *by_registers = json_array(), *by_shared = json_array();
    for (unsigned x = WARP; x <= gpu->threads_per_block; x += WARP)
        add_point(by_block, x, jitcu_gpu_occupancy(gpu, x, registers, shared));
    for (unsigned x = 0; x <= gpu->registers_per_thread; x++)
        add_point(by_registers, x, jitcu_gpu_occupancy(gpu, threads, x, shared));
    for (size_t x = 0; x <= gpu->shared_per_block_opt_in; x += shared_step)
        add_point(by_shared, x, jitcu_gpu_occupancy(gpu, threads, registers, x));
    return json_pack("{sososo}", "block", by_block, "registers", by_registers, "shared", by_shared);
}

/* ---- Code ---- */

/* Null if the kernel's module is gone. */
static json_t *ir_json(jitcu_context *context, const jitcu_kernel_profile *counted,
                       jitcu_stage stage)
{
    jitcu_module *module;
    for (size_t i = 0; (module = jitcu_context_module_at(context, i)); i++) {
        jitcu_kernel *kernel;
        jitcu_error_free(jitcu_module_kernel(module, counted->symbol, &kernel));
        if (!kernel)
            continue;
        jitcu_text_options options = {.size = sizeof options, .stage = stage, .kernel = kernel};
        memcpy(options.block, counted->block, sizeof options.block);
        char *text;
        jitcu_error_free(jitcu_module_text(module, &options, &text));
        json_t *json = json_text(text);
        free(text);
        return json;
    }
    return json_null();
}

/* Only the lines near those that ran: the rest of the program is none of the page's business. */
static json_t *source_json(Profile *profile, const Kernel *kernel)
{
    enum { LINES_BEFORE = 2, LINES_AFTER = 2 };
    json_t *rows = json_array();
    const char *file = NULL;
    unsigned done = 0;
    VEC_EACH (line, kernel->lines) {
        if (!file || !text_equal(file, line->profile->file))
            done = 0;
        file = line->profile->file;
        const Words *text = sources_lines(&profile->sources, file);
        unsigned here = line->profile->line, first = here > LINES_BEFORE ? here - LINES_BEFORE : 1;
        unsigned last = MAX(MIN(here + LINES_AFTER, text->count), here);
        for (unsigned number = MAX(first, done + 1); number <= last; number++)
            json_array_append_new(
                rows, json_pack("[oio]", json_text(file), number,
                                json_text(number <= text->count ? text->items[number - 1] : "")));
        done = MAX(done, last);
    }
    return rows;
}

static json_t *page_data(Profile *profile)
{
    json_t *data = profile_json(profile), *kernels = json_object_get(data, "kernels");
    json_object_set_new(data, "banks", json_integer(profile->gpu->shared_banks));
    for (size_t i = 0; i < profile->kernels.count; i++) {
        const Kernel *kernel = &profile->kernels.items[i];
        json_object_update_new(
            json_array_get(kernels, i),
            json_pack("{sososo}", "curves", curves_json(profile->gpu, kernel->profile), "source",
                      source_json(profile, kernel), "ir",
                      ir_json(profile->context, kernel->profile, JITCU_STAGE_SCALAR)));
    }
    return data;
}

/* In JSON a "<" can only be in a string, where this escape means the same and ends no element. */
static void add_data(Text *page, const json_t *data)
{
    char *dump = json_dumps(data, JSON_COMPACT | JSON_REAL_PRECISION(6));
    for (const char *c = dump; *c; c++) {
        if (*c == '<')
            text_add(page, "\\u003c");
        else
            text_add_char(page, *c);
    }
    free(dump);
}

bool profile_write_html(Profile *profile, const char *path)
{
    Text page = {0};
    text_printf(&page,
                "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                "<meta name=\"viewport\" content=\"width=device-width\">\n"
                "<title>jitcu profile</title>\n<style>\n%s</style>\n<body>\n"
                "<noscript>This report needs JavaScript.</noscript>\n"
                "<script id=\"data\" type=\"application/json\">",
                page_style);
    json_t *data = page_data(profile);
    add_data(&page, data);
    json_decref(data);
    text_printf(&page, "</script>\n<script>\n%s</script>\n</body>\n</html>\n", page_script);
    bool written = report_write(path, (Bytes){page.chars, page.length});
    text_free(&page);
    return written;
}
