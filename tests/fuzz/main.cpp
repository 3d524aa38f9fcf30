#include "fuzz/targets.h"

#include <cstdint>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const char* const name = std::getenv("FARFIELD_FUZZ_TARGET");
    static const auto target = farfield::fuzz::targets.at(name != nullptr ? name : "");
    target(std::string(data, data + size));
    return 0;
}
