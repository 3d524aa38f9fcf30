#include "farfield/formats/documents.h"
#include "farfield/world/text.h"
#include "support/controls_world.h"
#include "support/worlds.h"

#include <gmock/gmock.h>

namespace farfield::testing {
namespace {

struct Mistake {
    std::string from;
    std::string to;
    /// How its one diagnostic starts, after the file's name.
    std::string message;
};

void expectDiagnostics(const std::vector<Mistake>& mistakes) {
    for (const auto& [from, to, message] : mistakes) {
        Document document = Document::parse(controlsWorld(from, to), "w");
        document.readWorld();
        std::vector<std::string> found;
        for (const Diagnostic& diagnostic : document.diagnostics()) {
            found.push_back(text::join(
                diagnostic.line, diagnostic.severity == Severity::error ? ": " : ": warning: ", diagnostic.message));
        }
        EXPECT_THAT(found, ::testing::ElementsAre(::testing::StartsWith(message))) << to;
    }
}

TEST(ControlChecks, FindMistakesInBudgetsAndProfiles) {
    expectDiagnostics({
        {"memory: 512 MiB, ", "", "3: a hard budget needs 'memory'"},
        {"releases: 16", "releases: 0", "3: 'releases' must be at least 1"},
        {"frame_time: 2 ms", "frame_time: 0", "3: 'frame_time' must be more than 0"},
        {"memory: 256 MiB", "memory: ~",
         "10: 'memory' cannot be ~ here, as a limit cannot be taken away; leave it out of the world's budget"},
        {"hard: false", "hard: ~", "12: 'hard' cannot be empty here"},
        {"name: pc", "name: console", "12: there is already a profile named 'console'"},
        {"storage: hdd", "storage: floppy", "11: 'storage' must be instant, hdd"},
        {"latency: 1 ms", "fail: {rate: 2}", "12: 'rate' is 2, past the limit of 1"},
        {"range_scale: 0.75", "range_scale: 0", "8: 'range_scale' must be at least 0.001"},
        {"range_scale: 0.75", "range_scale: 1000",
         "8: at this 'range_scale', blueprint 'near' has about 4004001 cells"},
        {"attach_time: 3 ms", "attach_time: 11 s", "31: 'attach_time' is past the limit of 10 s"},
        {"{bytes: 64 KiB}", "{object_time: 1 ms}", "32: warning: 'object_time' does nothing unless"},
    });
    EXPECT_THAT(
        [] { landWith("[{}]", "profiles: [{name: a, budget: {hard: true}}]"); },
        ::testing::ThrowsMessage<std::invalid_argument>(::testing::HasSubstr(":6:37: error: a hard budget needs")));
    EXPECT_TRUE(
        validate(landWith("[{}]", "budget: {memory: 1 GiB}\nprofiles: [{name: a, budget: {hard: true}}]")).empty());
}

TEST(ControlChecks, HoldAProfileToTheGroupingsThatUseABlueprint) {
    World world = landWith("[{}]", "endless: [rows, columns]\nblueprints: [{name: far, ranges: [5000]}]\n"
                                   "profiles: [{name: pc, range_scale: 100}]");
    world.triggers.push_back({.name = "peak", .blueprints = {{"land", "far"}}});
    const std::vector<Problem> problems = validate(world);
    ASSERT_EQ(problems.size(), 1U);
    EXPECT_EQ(problems[0].path, (FieldPath{"profiles", "0", "range_scale"}));
    EXPECT_THAT(problems[0].message, ::testing::HasSubstr("blueprint 'far' on grouping 'land' has about"));
}

TEST(ControlChecks, FindMistakesInSwitches) {
    expectDiagnostics({
        {"switches:\n", "switches:\n  - {name: a, values: [b]}\n  - {name: a, values: [b]}\n",
         "16: there is already a switch named 'a'"},
        {"[whole, burning, ruined]", "[]", "16: a switch needs at least one value"},
        {"[whole, burning", "[ruined, burning", "16: the switch already has the value 'ruined'"},
        {"start: \"on\"", "start: onn", "17: switch 'lamps' has no value 'onn'; did you mean 'on'?"},
        {"village: [burning", "vilage: [burning", "37: there is no switch named 'vilage'; did you mean 'village'?"},
        {"[burning, ruined]", "ruind", "37: switch 'village' has no value 'ruind'; did you mean 'ruined'?"},
        {"[burning, ruined]", "[]", "37: 'when' needs a value of 'village'"},
        {"[burning, ruined]", "~", "37: 'when' needs a value of 'village'"},
        {"[burning, ruined]", "{is: ruined}", "37: 'village' has a mapping where it needs a text"},
        {"{lamps: \"on\", village: [burning, ruined]}", "ruined", "37: 'when' has 'ruined' where it needs a mapping"},
    });
}

TEST(ControlChecks, FindMistakesInOrderAndFacing) {
    const std::string cycle = ": 'after' makes a cycle, so nothing in it could be shown first: ";
    expectDiagnostics({
        {"after: [collision]", "after: [colision]",
         "27: there is no grouping named 'colision'; did you mean 'collision'?"},
        {"after: [collision]", "after: [terrain]", "27" + cycle + "'terrain' after 'terrain'"},
        {"priority: 5", "after: [ruins]", "27" + cycle + "'terrain' after 'collision' after 'ruins' after 'terrain'"},
        {"angle: 100", "angle: 0", "44: 'angle' must be at least"},
        {"behind: 0.25", "behind: 1.5", "44: 'behind' is 1.5, past the limit of 1"},
        {"rings: [1]", "cells: [{rows: 0, columns: 0}], view: {}",
         "43: warning: with 'cells', 'view' changes only the order"},
        {"rings: [1]", "rings: [1], cushion: 5, view: {behind: 0}", "43: warning: the pattern leaves out some"},
        {"top_speed: 12", "top_speed: 0", "66: 'top_speed' must be at least"},
    });
    Document diamond = Document::parse(controlsWorld("after: [terrain]", "after: [terrain, collision]"), "w");
    diamond.readWorld();
    EXPECT_TRUE(diamond.diagnostics().empty()) << "two ways to one grouping are no cycle";
}

TEST(ControlChecks, ShortenALongCycle) {
    World world = landWith("[{}]");
    world.groupings.resize(500, Grouping(world.groupings[0]));
    for (int index = 0; index < 500; ++index) {
        world.groupings[index].name = text::join("g", index);
        world.groupings[index].after = {text::join("g", (index + 1) % 500)};
    }
    const std::vector<Problem> problems = validate(world);
    ASSERT_EQ(problems.size(), 1U);
    EXPECT_THAT(problems[0].message, ::testing::EndsWith("'g10' after 'g11', and so on through 500 groupings"));
}

TEST(ControlChecks, FindMistakesInTriggers) {
    expectDiagnostics({
        {"name: stairs", "name: inn-door", "60: there is already a trigger named 'inn-door'"},
        {"[610, 4, 890]", "[610, -4, 890]", "54: the box's 'min' is above its 'max' along y (0 and -4)"},
        {"load: [inn]", "load: [imn]", "57: there is no region named 'imn'; did you mean 'inn'?"},
        {"preload: [cellar]", "preload: [celar]", "58: there is no region named 'celar'; did you mean 'cellar'?"},
        {"preload: [cellar]", "preload: [inn]", "58: warning: the trigger loads 'inn' too"},
        {"[hero]", "[hreo]",
         "56: warning: unless the game or a scenario adds it, there is no player named 'hreo'; did you mean 'hero'?"},
        {"[hero]", "[cart]", "56: warning: 'cart' is a keep-alive"},
        {"ruins: ~", "runis: ~", "59: there is no grouping named 'runis'; did you mean 'ruins'?"},
        {"ruins: ~", "ruins: ", "59: 'ruins' needs a blueprint, or ~"},
        {"ruins: ~", "ruins: indoors", "59: blueprint 'indoors' has too many LODs"},
        {"terrain: indoors", "terrain: indors", "59: there is no blueprint named 'indors'; did you mean 'indoors'?"},
    });
}

} // namespace
} // namespace farfield::testing
