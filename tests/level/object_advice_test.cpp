#include "farfield/editing/checking.h"
#include "farfield/world/text.h"
#include "support/files.h"

#include <gmock/gmock.h>

namespace farfield::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// The warnings of `farfield check` on a grouping of 8 by 8 cells of 100 m, with these tables.
std::vector<std::string> warningsFor(const std::string& objects, const std::string& grouping, const std::string& rest,
                                     const std::string& assets = "asset,bytes,size\noak,1 MiB,10\nrock,1,\n") {
    const ScratchFolder folder;
    folder.write("a.csv", assets);
    folder.write("o.csv", objects);
    Document document =
        Document::parse("format: farfield-world/1\nasset_table: {file: a.csv}\ngroupings:\n"
                        "  - {name: props, grid: {rows: {count: 8, size: 100}, columns: {count: 8, size: 100}" +
                            grouping + "}\n" + rest,
                        folder / "world.yaml");
    EXPECT_TRUE(checkProject(document, {})) << document.errors().message;
    std::vector<std::string> messages;
    for (const Diagnostic& diagnostic : document.diagnostics()) {
        messages.push_back(diagnostic.message);
    }
    return messages;
}

const char* const allObjects = "}, source: {kind: objects, file: o.csv}, lods: [{}]";

std::string heroWith(const std::string& blueprint) {
    return "blueprints: [{name: walk, " + blueprint + "}]\nplayers: [{name: hero, blueprints: {props: walk}}]\n";
}

TEST(ObjectAdvice, CountsWhatIsLeftOut) {
    EXPECT_THAT(
        warningsFor(
            "asset,x,z,size\noak,1,1,\noak,800,1,\noak,1,-1,\noak,1,150,\noak,1,1,40\noak,1,1,60\nrock,1,1,99\n",
            ", disabled: [{rows: 2, columns: all}]}, source: {kind: objects, file: o.csv, max_size: 32}, "
            "lods: [{}]",
            "  - {name: large, grid: {rows: {count: 1, size: 800}, columns: {count: 1, size: 800}},\n"
            "     source: {kind: objects, file: o.csv, min_size: 32, max_size: 50}, lods: [{}]}",
            "asset,bytes\noak,\nrock,\nelm,1\n"),
        ElementsAre(HasSubstr("2 assets in a.csv have a blank 'bytes'"),
                    "1 object lies in a disabled cell of 'props', so it is left out: 'oak' (o.csv:5)",
                    HasSubstr("2 objects are taken by no grouping"),
                    "2 objects lie outside the grid of 'props', so they are left out; the first is 'oak' (o.csv:3)"));
    EXPECT_THAT(warningsFor("asset,x,z\n",
                            "}, source: {kind: objects, objects: [{asset: oak, position: [-1, 0, 0]}]}, lods: [{}]",
                            ""),
                ElementsAre("1 object lies outside the grid of 'props', so it is left out: 'oak'"));
}

TEST(ObjectAdvice, WarnsOfAnObjectThatCanBeTouchedWhileItIsNotLoaded) {
    // It stands 10 m from a corner of its cell, so it reaches out by half its size less 10 m.
    const auto warnings = [](int size, const std::string& blueprint) {
        return warningsFor(text::join("asset,x,z,scale\nrock,400,400,\noak,410,410,", size / 10.0, "\n"), allObjects,
                           heroWith(blueprint));
    };
    for (const auto& [blueprint, largest] : {std::pair{"rings: [0]", 20},
                                             {"rings: [1]", 220},
                                             {"rings: [1], cushion: 20", 180},
                                             {"rings: [2], shape: diamond", 220},
                                             {"ranges: [60]", 140},
                                             {"ranges: [60], shape: diamond", 80},
                                             {"cells: [{rows: -1..1, columns: -1..1}]", 220}}) {
        EXPECT_THAT(warnings(largest, blueprint), ::testing::IsEmpty()) << blueprint;
        EXPECT_THAT(
            warnings(largest + 10, blueprint),
            ElementsAre(HasSubstr(text::join("'oak' (o.csv:3) reaches ", largest / 2 - 5, " m out of its cell"))))
            << blueprint;
    }
}

TEST(ObjectAdvice, GoesByBoundsAndByTheLodsThatKeepTheObject) {
    const std::string wall = "asset,x,z,min_x,min_y,min_z,max_x,max_y,max_z\nrock,0,0,200,0,440,700,9,460\n";
    const std::string blueprint = heroWith("rings: [1, 2]");
    const std::string source = "}, source: {kind: objects, file: o.csv}, lods: ";
    EXPECT_THAT(warningsFor(wall, source + "[{}, {}]", blueprint), ::testing::IsEmpty());
    EXPECT_THAT(warningsFor(wall, source + "[{}, {min_size: 600}]", blueprint),
                ElementsAre(HasSubstr("reaches 200 m")));
    const std::string mast = "asset,x,z,min_x,min_y,min_z,max_x,max_y,max_z\nrock,0,0,440,0,440,460,900,460\n";
    EXPECT_THAT(warningsFor(mast, allObjects, heroWith("rings: [0]")), ::testing::IsEmpty());
}

TEST(ObjectAdvice, CountsASharedAssetOnceAgainstTheBudget) {
    const std::string objects = "asset,x,z\noak,50,50\noak,150,50\noak,50,150\n";
    const std::string rest = heroWith("rings: [1]") +
                             "budget: {memory: 2 MiB}\n"
                             "regions: [{name: meadow, cells: [{grouping: props, rows: 1..8, columns: 1..8}]}]";
    EXPECT_THAT(warningsFor(objects, allObjects, rest), ::testing::IsEmpty());
    EXPECT_THAT(warningsFor(objects, allObjects + std::string(", share_assets: false"), rest),
                ElementsAre(HasSubstr("take 3 MiB where it starts")));
    EXPECT_THAT(warningsFor(objects, allObjects, rest, "asset,bytes\noak,5 MiB\n"),
                ElementsAre(HasSubstr("take 5 MiB where it starts")));
}

} // namespace
} // namespace farfield::testing
