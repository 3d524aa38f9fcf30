#pragma once

#include "farfield/editing/design.h"
#include "farfield/formats/diagnostic.h"
#include "farfield/world/result.h"

// Between a design and the bytes of its files. An error is a whole message, with the file and the line.
namespace farfield {

/// A world with errors is read as far as it goes. One that is no world, or no YAML, is refused.
Result<Design> parseWorld(std::string bytes, const std::filesystem::path& path);
Result<ScenarioFile> parseScenario(std::string bytes, const std::filesystem::path& path, std::string name);
/// With the scenarios beside it that are meant for it.
Result<Design> loadDesign(const std::filesystem::path& path);
Result<ScenarioFile> loadScenario(const std::filesystem::path& path, std::string name);
/// From a folder of the program's resources, which holds world.yaml and its scenarios.
Result<Design> loadBuiltIn(const std::string& folder);

std::string bytesOf(const Design& design);
std::string bytesOf(const ScenarioFile& file);

} // namespace farfield
