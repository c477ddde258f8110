// What the system's linker and loader usually do for a program: constructors in order, destructors
// and atexit handlers in reverse, thread-local variables, and exceptions through the C library.
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <mutex>
#include <stdexcept>
#include <string>
#include <thread>

struct Noisy {
    const char *name;
    Noisy(const char *name) : name(name) { std::printf("make %s\n", name); }
    ~Noisy() { std::printf("drop %s\n", name); }
};

Noisy global("global");
__attribute__((constructor(200))) static void early() { std::puts("early"); }
__attribute__((destructor)) static void late() { std::puts("late"); }

thread_local int counter = 5;
thread_local int table[4];
extern "C" int optional_function() __attribute__((weak));
extern "C" int from_c(int);

static void work()
{
    static std::once_flag once;
    thread_local Noisy own("thread's");
    std::call_once(once, [] { std::puts("once"); });
    table[2] += ++counter;
    std::printf("counter %d, table %d\n", counter, table[2]);
}

int main(int argc, char **argv)
{
    std::atexit([] { std::puts("atexit"); });
    counter = 100;
    std::thread(work).join();
    std::thread(work).join();
    try {
        std::stoi(argv[argc - 1]);
    } catch (const std::invalid_argument &) {
        std::cout << "caught " << argv[argc - 1] << std::endl;
    }
    std::printf("weak %d, C %d\n", optional_function != nullptr, from_c(counter));
    std::exit(3);
}
