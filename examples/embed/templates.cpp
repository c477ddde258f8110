// A C++ host: exceptions and owning handles around the C API, an instance of a kernel template,
// a __constant__ variable, and a host function that the kernel calls.
#include <jitcu.h>

#include <atomic>
#include <iostream>
#include <memory>
#include <stdexcept>
#include <vector>

static const char source[] = R"(
    __constant__ int limit;
    extern "C" __device__ void count_clamped(int index);

    template <typename T> __global__ void clamp(T *values, int n) {
        int i = blockIdx.x * blockDim.x + threadIdx.x;
        if (i < n && values[i] > limit) {
            values[i] = limit;
            count_clamped(i);
        }
    })";

static void check(jitcu_error *raw)
{
    std::unique_ptr<jitcu_error, decltype(&jitcu_error_free)> error(raw, jitcu_error_free);
    if (error)
        throw std::runtime_error(jitcu_error_message(raw));
}

using Context = std::unique_ptr<jitcu_context, decltype(&jitcu_context_destroy)>;

static Context make_context()
{
    jitcu_context *context;
    check(jitcu_context_create(nullptr, &context));
    return {context, jitcu_context_destroy};
}

template <typename... Args>
static void launch(jitcu_kernel *kernel, unsigned blocks, unsigned threads, Args... args)
{
    jitcu_launch_options shape{};
    shape.size = sizeof shape;
    shape.grid[0] = blocks;
    shape.block[0] = threads;
    const jitcu_arg list[] = {JITCU_ARG(args)...};
    check(jitcu_launch(kernel, &shape, list, sizeof...(args)));
}

// Kernels run on many threads at once.
static std::atomic<int> clamped;

static void count_clamped(int /*index*/)
{
    clamped++;
}

static void run()
{
    Context context = make_context();
    check(jitcu_context_define(context.get(), "count_clamped",
                               reinterpret_cast<jitcu_function>(count_clamped)));

    const char *const instances[] = {"clamp<double>", nullptr};
    jitcu_compile_options options{};
    options.size = sizeof options;
    options.instances = instances;
    jitcu_module *module;
    check(jitcu_module_from_text(context.get(), source, &options, &module));

    void *limit;
    check(jitcu_module_variable(module, "limit", nullptr, &limit));
    *static_cast<int *>(limit) = 100;

    jitcu_kernel *kernel;
    check(jitcu_module_kernel(module, "clamp<double>", &kernel));
    std::vector<double> values = {1.5, 250, 99, 1e9};
    launch(kernel, 1, 32, values.data(), static_cast<int>(values.size()));

    std::cout << jitcu_kernel_describe(kernel)->signature << " clamped " << clamped << ":";
    for (double value : values)
        std::cout << ' ' << value;
    std::cout << '\n';
}

int main()
try {
    run();
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
