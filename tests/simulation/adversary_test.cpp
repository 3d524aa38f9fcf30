#include "adversary.h"
#include "adversary_worlds.h"
#include "farfield/authoring/rewrite.h"
#include "support/worlds.h"

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <map>
#include <sstream>

namespace farfield::testing {
namespace {

std::string missLine(std::uint32_t seed, const PassedWorld& passed, const Breakage& miss) {
    const Check& check = checkOf(passed.verdict, miss.kind);
    std::ostringstream line;
    line << std::setprecision(12) << "miss: seed " << seed << ", " << nameOf(miss.kind) << ", "
         << (check.result == CheckResult::proved ? "proved" : "tested") << ", margin " << passed.margin
         << " %, verifier " << check.value.value_or(0) << ", adversary " << miss.value << ", limit "
         << check.limit.value_or(0) << ": " << featuresOf(passed.world);
    return line.str();
}

void keepIfAsked(std::uint32_t seed, const World& world, const Breakage& miss) {
    const char* const asked = std::getenv("FARFIELD_ADVERSARY_KEEP");
    if (asked == nullptr) {
        return;
    }
    const std::filesystem::path folder(asked);
    std::filesystem::create_directories(folder);
    const std::string stem = std::to_string(seed) + "-";
    std::ofstream(folder / (stem + "world.yaml"), std::ios::binary) << rewrite("", world).bytes;
    std::ofstream(folder / (stem + std::string(nameOf(miss.kind)) + ".yaml"), std::ios::binary)
        << rewrite("", miss.scenario).bytes;
}

// FARFIELD_ADVERSARY="first count" picks the seeds, and FARFIELD_ADVERSARY_KEEP a folder for the files of each miss.
TEST(Adversary, BreaksNoWorldThatPassed) {
    std::uint32_t first = 30; // these three are cheap to verify
    std::uint32_t count = 3;
    if (const char* const asked = std::getenv("FARFIELD_ADVERSARY")) {
        std::istringstream text(asked);
        ASSERT_TRUE(text >> first >> count) << "FARFIELD_ADVERSARY must be \"first count\"";
    }

    int worlds = 0;
    int misses = 0;
    std::map<CheckKind, int> byKind;
    std::map<int, int> byMargin;
    for (std::uint32_t seed = first; seed - first < count; ++seed) {
        const std::optional<PassedWorld> passed = worldNearItsLimits(seed);
        if (!passed) {
            continue;
        }
        ++worlds;
        for (const Breakage& miss : findBreakages(passed->world, seed)) {
            ++misses;
            ++byKind[miss.kind];
            ++byMargin[passed->margin];
            std::cout << missLine(seed, *passed, miss) << '\n' << std::flush;
            keepIfAsked(seed, passed->world, miss);
        }
    }
    std::cout << worlds << " of " << count << " worlds passed; misses: memory " << byKind[CheckKind::memory]
              << ", holes " << byKind[CheckKind::holes] << ", frames " << byKind[CheckKind::frames]
              << "; by margin: 1 % " << byMargin[1] << ", 3 % " << byMargin[3] << ", 10 % " << byMargin[10] << '\n';
    EXPECT_GT(worlds, 0);
    EXPECT_EQ(misses, 0);
}

TEST(Adversary, BreaksAWorldWhoseBudgetIsTooLow) {
    const World world = worldFrom(R"(
budget: {memory: 20 MiB}
profiles: [{name: target, storage: instant, tick: 100 ms}]
groupings:
  - name: land
    grid: {rows: {count: 12, size: 100}, columns: {count: 12, size: 100}}
    lods: [{bytes: 1 MiB, overrides: [{rows: 9, columns: 9, bytes: 30 MiB}]}]
blueprints: [{name: walker, rings: [1]}]
players: [{name: hero, position: [50, 0, 50], top_speed: 300, blueprints: {land: walker}}]
)");
    const std::vector<Breakage> found = findBreakages(world, 1);
    ASSERT_EQ(found.size(), 1U);
    EXPECT_EQ(found.front().kind, CheckKind::memory);
    EXPECT_GE(found.front().value, 38.0 * 1024 * 1024);
}

} // namespace
} // namespace farfield::testing
