#include "farfield/authoring/export.h"
#include "farfield/authoring/project.h"
#include "farfield/loading/exported_world.h"
#include "farfield/simulation/modelled_storage.h"
#include "support/files.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace farfield::testing {
namespace {

class ExportedSpans : public ::testing::Test {
protected:
    /// Six rows, and eight endless columns, of chunk files.
    std::string exported(const std::string& lods) {
        Document document = Document::open(folder.write("world.yaml", R"(format: farfield-world/1
groupings:
  - name: land
    grid:
      rows: [10, 10, 10, 10, 5, 20]
      columns: {count: 8, size: 10}
      endless: [columns]
      disabled: [{rows: 1..4, columns: 1..4}, {rows: 5, columns: 1}]
    source: {kind: files, pattern: "{lod}_{row}_{column}", missing: empty}
    lods: )" + lods + R"(
blueprints: [{name: walk, rings: [0, 1, 4]}]
regions:
  - name: shore
    cells:
      - {grouping: land, lod: 3, rows: 2..6, columns: 0..2}
      - {grouping: land, lod: 3, rows: 6, columns: 4}
)"));
        world = openProject(document).value_or(Project{}).world;
        return exportOf(document, world, {folder / "out.json"})->text;
    }

    static auto eventsOfAWalk(const World& definition) {
        Engine engine = std::move(*Engine::create(definition));
        ModelledStorage storage({StoragePreset::hdd});
        const PlayerId player = *engine.addPlayer({"p", {}, {{"land", "walk"}}});
        engine.loadRegion("shore");
        std::vector<std::tuple<int, EventKind, int, EndlessCell, int, Bytes>> events;
        for (int step = 0; step < 200; ++step) {
            engine.movePlayer(player, {step - 100.0, 0, 20 + step * 0.2});
            for (const Event& event : storage.update(engine, std::chrono::milliseconds(30 * step)).events) {
                events.emplace_back(step, event.kind, event.lod, event.cell, event.span, engine.statistics().bytes);
            }
        }
        return events;
    }

    ScratchFolder folder;
    World world;
};

TEST_F(ExportedSpans, AreRequiredOnlyIfOneIsAboveOne) {
    const std::string plain = exported("[{}, {}, {}]");
    EXPECT_EQ(exported("[{span: 1}, {}, {span: 1}]"), plain);
    EXPECT_THAT(plain, ::testing::Not(::testing::HasSubstr("span")));

    const auto json = nlohmann::json::parse(exported("[{span: 1}, {span: 2}, {}]"));
    EXPECT_EQ(json["requires"].dump(), R"(["spans"])");
    const nlohmann::json& lods = json["groupings"][0]["lods"];
    EXPECT_FALSE(lods[0].contains("span"));
    EXPECT_EQ(lods[2]["span"], 2) << "nothing is left to inherit";
}

TEST_F(ExportedSpans, ResolveToEachBlockWithContentOnce) {
    folder.write("3_2_1", "12345");
    folder.write("3_1_2", "123");
    const auto json =
        nlohmann::json::parse(exported("[{}, {}, {span: 4, overrides: [{rows: 6, columns: 7, bytes: 99}]}]"));
    EXPECT_EQ(json["regions"][0]["resolved"], nlohmann::json::parse(R"([
        {"grouping": "land", "lod": 3, "span": 4, "cell": {"row": 1, "column": -3, "layer": 1},
         "grid_cell": {"row": 1, "column": 5, "layer": 1}, "bounds": {"min": [-40, 0, 0], "max": [0, 0, 40]},
         "bytes": 3, "files": ["3_1_2"]},
        {"grouping": "land", "lod": 3, "span": 4, "cell": {"row": 5, "column": -3, "layer": 1},
         "grid_cell": {"row": 5, "column": 5, "layer": 1}, "bounds": {"min": [-40, 0, 40], "max": [0, 0, 65]},
         "bytes": 99, "files": ["3_2_2"]},
        {"grouping": "land", "lod": 3, "span": 4, "cell": {"row": 5, "column": 1, "layer": 1},
         "grid_cell": {"row": 5, "column": 1, "layer": 1}, "bounds": {"min": [0, 0, 40], "max": [40, 0, 65]},
         "bytes": 5, "files": ["3_2_1"]}])"));
}

TEST_F(ExportedSpans, StreamAsTheirWorldDoes) {
    folder.write("3_2_1", "12345");
    const std::string text = exported("[{bytes: 1 KiB}, {span: 2, bytes: 9 KiB, overrides: [{rows: 6, columns: 2..3, "
                                      "bytes: 1 MiB}], pool: {kind: distance, distance: 3}}, {span: 4}]");
    const auto events = eventsOfAWalk(world);
    EXPECT_GT(std::ranges::count_if(events, [](const auto& event) { return std::get<4>(event) > 1; }), 50);
    EXPECT_EQ(eventsOfAWalk(parseExport(text, folder.path())->world), events);
}

} // namespace
} // namespace farfield::testing
