#pragma once

#include "farfield/editing/design.h"
#include "farfield/formats/diagnostic.h"
#include "farfield/world/result.h"

// Reads and serialises a design's files. Error messages include the file and the line.
namespace farfield {

/// Parses a world, even one with errors. Fails only if the text is not YAML or not a world.
Result<Design> parseWorld(std::string bytes, const std::filesystem::path& path);
Result<ScenarioFile> parseScenario(std::string bytes, const std::filesystem::path& path, std::string name);
/// Loads a world, and the scenarios in its folder that belong to it.
Result<Design> loadDesign(const std::filesystem::path& path);
Result<ScenarioFile> loadScenario(const std::filesystem::path& path, std::string name);
/// Loads world.yaml and its scenarios from a folder of the program's Qt resources.
Result<Design> loadBuiltIn(const std::string& folder);

std::string bytesOf(const Design& design);
std::string bytesOf(const ScenarioFile& file);

} // namespace farfield
