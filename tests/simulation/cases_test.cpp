// Runs each folder of cases/ and compares its JSON report with its expected.json.
#include "farfield/authoring/project.h"
#include "farfield/scenario/scenario_file.h"
#include "farfield/simulation/simulation.h"
#include "farfield/world/name_index.h"
#include "farfield/world/profiles.h"
#include "farfield/world/utf8_path.h"
#include "support/files.h"

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <sstream>

namespace farfield::testing {
namespace {

using Json = nlohmann::json;

std::filesystem::path casesFolder() {
    return sourceFolder() / "tests/simulation/cases";
}

std::vector<std::string> caseNames() {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(casesFolder())) {
        if (entry.is_directory()) {
            names.push_back(toUtf8(entry.path().filename()));
        }
    }
    std::sort(names.begin(), names.end());
    return names;
}

std::string label(const Json& cell) {
    return cell["row"].dump() + "," + cell["column"].dump() + (cell["layer"] == 1 ? "" : "," + cell["layer"].dump());
}

std::string spanLabel(const Json& entry) {
    return entry.contains("span") ? " span " + entry["span"].dump() : "";
}

/// A snapshot in the terms of expected.json.
Json observe(const Json& snapshot, const std::string& firstGrouping) {
    const auto nameOf = [&firstGrouping](const Json& entry) {
        const std::string grouping = entry["grouping"];
        return (grouping == firstGrouping ? "" : grouping + " ") + label(entry["cell"]) + spanLabel(entry);
    };
    Json seen{{"count", snapshot["cells"].size()},
              {"bytes", snapshot["bytes"]},
              {"shown", Json::object()},
              {"pool", Json::object()},
              {"preloaded", Json::array()},
              {"degraded", Json::object()},
              {"switches", snapshot.value("switches", Json::object())}};
    for (Json cell : snapshot["cells"]) {
        cell["grid_cell"] = label(cell["grid_cell"]);
        const std::string name = nameOf(cell);
        seen["shown"][name] = cell["lod"];
        seen["cells"][name] = cell;
    }
    for (const Json& entry : snapshot["pool"]) {
        seen["pool"][label(entry["grid_cell"]) + spanLabel(entry) + " lod " + entry["lod"].dump()] = {
            entry["sets"], entry["marked"] ? "marked" : "kept"};
    }
    for (const Json& entry : snapshot["preloaded"]) {
        seen["preloaded"].push_back(nameOf(entry) + " lod " + entry["lod"].dump());
    }
    for (const Json& entry : snapshot.value("degraded", Json::array())) {
        seen["degraded"][nameOf(entry)] = entry["granted_lod"];
    }
    return seen;
}

void compareSnapshot(const Json& expected, const Json& seen) {
    for (const auto& [key, value] : expected.items()) {
        if (key != "cells") {
            EXPECT_EQ(seen.at(key), value) << key;
            continue;
        }
        for (const auto& [cell, fields] : value.items()) {
            for (const auto& field : fields.items()) {
                EXPECT_EQ(seen.at("cells").at(cell).at(field.key()), field.value()) << cell << " " << field.key();
            }
        }
    }
}

class Case : public ::testing::TestWithParam<std::string> {};

TEST_P(Case, GivesItsExpectedReport) {
    const std::filesystem::path folder = casesFolder() / GetParam();
    World world = Document::open(folder / "world.yaml").readWorld().value_or(World{});
    Document steps = Document::open(folder / "scenario.yaml");
    Scenario scenario = readScenario(steps, &world).value_or(Scenario{});
    ASSERT_TRUE(steps.valid()) << steps.errors().message;
    const Json expected = Json::parse(readFile(folder / "expected.json"));
    if (const std::string profile = expected.value("profile", ""); !profile.empty()) {
        scenario = withProfile(scenario, world.profiles.at(indexOf(world.profiles, profile).value_or(-1)));
        world = *withProfile(world, profile);
    }
    std::ostringstream text;
    writeJson(std::get<Report>(simulate(world, scenario)), text);
    const Json report = Json::parse(text.str());

    EXPECT_EQ(report["broken_limits"].empty() ? 0 : 3, expected.value("exit", 0));
    Json codes = Json::array();
    for (const Json& warning : report["warnings"]) {
        codes.push_back(warning["code"]);
    }
    EXPECT_EQ(codes, expected.value("warnings", Json::array()));
    const Json summary = expected.value("summary", Json::object());
    for (const auto& figure : summary.items()) {
        EXPECT_EQ(report["summary"].at(figure.key()), figure.value()) << figure.key();
    }
    Json seen;
    for (const Json& snapshot : report["snapshots"]) {
        seen[snapshot["name"].get<std::string>()] = observe(snapshot, world.groupings.front().name);
    }
    const Json snapshots = expected.value("snapshots", Json::object());
    for (const auto& snapshot : snapshots.items()) {
        SCOPED_TRACE(snapshot.key());
        compareSnapshot(snapshot.value(), seen.at(snapshot.key()));
    }
}

INSTANTIATE_TEST_SUITE_P(Streaming, Case, ::testing::ValuesIn(caseNames()), [](const auto& test) {
    std::string name = test.param;
    std::replace(name.begin(), name.end(), '-', '_');
    return name;
});

} // namespace
} // namespace farfield::testing
