#include "farfield/editing/findings.h"

#include "farfield/authoring/rewrite.h"
#include "farfield/formats/documents.h"
#include "support/random_edits.h"
#include "support/worlds.h"

#include <gmock/gmock.h>

namespace farfield::testing {
namespace {

std::string worldText(const std::string& grid, const std::string& lod, const std::string& blueprint,
                      const std::string& rest) {
    return "format: farfield-world/1\ngroupings: [{name: land, grid: {rows: {count: 40, size: 100}, columns: {count: "
           "40, size: 100}" +
           grid + "}, lods: [{" + lod + "}]}]\nblueprints: [{name: walk, rings: [2]" + blueprint +
           "}]\nplayers: [{name: hero, position: [2000, 0, 2000], blueprints: {land: walk}}]\n" + rest;
}

TEST(Findings, AdviceNamesTheCauseAndItsFixEndsIt) {
    EXPECT_TRUE(advise(designFrom(worldText("", "pool: {kind: distance, distance: 3}", ", cushion: 99",
                                            "budget: {memory: 25 MiB}"))
                           .world)
                    .empty());
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {worldText(", disabled: [{rows: 2, columns: all}]", "", "",
                        "regions: [{name: r, cells: [{grouping: land, rows: 1..3, columns: 1..3}]}]"),
              "lies on 3 disabled cells"},
             {worldText("", "pool: {kind: distance, distance: 2}", "", ""), "lets go of a set only 3 cells away"},
             {worldText("", "pool: {kind: lru, capacity: 0}", "", ""), "its capacity is 0"},
             {worldText("", "", "", "budget: {memory: 24 MiB}"), "take 25 MiB where it starts"},
             {worldText("", "", ", cushion: 100", ""), "at least a whole cell"}}) {
        Design design = designFrom(text);
        const std::vector<Finding> findings = advise(design.world);
        ASSERT_EQ(findings.size(), 1U) << cause;
        EXPECT_THAT(findings[0].problem.message, ::testing::HasSubstr(cause));
        findings[0].fix.value_or(QuickFix{}).apply(design);
        EXPECT_TRUE(advise(design.world).empty()) << cause;
    }
}

TEST(Findings, AFixRemovesTheProblemThatItIsOfferedFor) {
    for (const std::string& text :
         {worldText("", "pool: {kind: lru}", "", ""), worldText("", "pool: {capacity: 3}", "", ""),
          worldText("", "", ", cusion: 5", ""), worldText("", "bytes: lots, name: a", "", ""),
          worldText("", "", "", "budget:\n  loads: 2\n  memory: plenty # why\n"),
          worldText("", "", "", "keep_alives: [{name: hero, grouping: land}]"),
          worldText("", "", "", "keep_alives: [{name: fire, grouping: lnad}]"),
          worldText("", "", "", "regions: [{name: r, cells: [{grouping: land, lod: 2, rows: 1, columns: 1}]}]"),
          worldText("", "", "", "regions: [{name: r, cells: [{grouping: land, rows: 99, columns: 1}]}]")}) {
        Document document = Document::parse(text, {});
        document.readWorld();
        ASSERT_EQ(document.diagnostics().size(), 1U) << text;
        const Diagnostic fault = document.diagnostics()[0];
        Design design = designFrom(text);
        const std::optional<QuickFix> fix =
            fault.inText ? fixFor(design, fault) : fixFor(design, Problem{fault.severity, fault.path, fault.message});
        ASSERT_TRUE(fix.has_value()) << fault.message;
        fix.value_or(QuickFix{}).apply(design);
        Document fixed = Document::parse(rewrite(*design.source, design.world).bytes, {});
        fixed.readWorld();
        EXPECT_TRUE(fixed.diagnostics().empty()) << fault.message;
    }
}

} // namespace
} // namespace farfield::testing
