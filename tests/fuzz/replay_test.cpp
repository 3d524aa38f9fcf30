#include "fuzz/targets.h"
#include "support/files.h"

#include <gtest/gtest.h>

namespace farfield::testing {
namespace {

TEST(Fuzzing, TheKeptInputsBreakNoPromise) {
    for (const auto& [name, target] : fuzz::targets) {
        int inputs = 0;
        for (const std::filesystem::path& file :
             std::filesystem::directory_iterator(sourceFolder() / "tests/fuzz/inputs" / name)) {
            EXPECT_NO_THROW(target(readFile(file))) << file;
            ++inputs;
        }
        EXPECT_GT(inputs, 0) << name;
    }
}

} // namespace
} // namespace farfield::testing
