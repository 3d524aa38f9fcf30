#include "commands.h"
#include "farfield/editing/player_view.h"
#include "progress.h"

#include <nlohmann/json.hpp>

namespace farfield::cli {
namespace {

nlohmann::ordered_json levelReport(const LevelResult& result) {
    const Level& level = result.level;
    const auto point = [](const Vec3& v) { return nlohmann::ordered_json{v.x, v.y, v.z}; };
    std::vector<std::string> groupings;
    groupings.reserve(result.world.groupings.size());
    for (const Grouping& grouping : result.world.groupings) {
        groupings.push_back(grouping.name);
    }
    return {{"objects", level.objects->size()},
            {"assets", level.assets->assets.size()},
            {"asset_bytes", level.assetBytes},
            {"unknown_bytes", std::count(level.unknownBytes.begin(), level.unknownBytes.end(), true)},
            {"needs", level.assets->needs.size()},
            {"models", level.models.size()},
            {"min", point(level.extent.min)},
            {"max", point(level.extent.max)},
            {"groupings", groupings},
            {"kept_design", result.keptDesign},
            {"world", toUtf8(result.worldFile)},
            {"warnings", result.warnings}};
}

} // namespace

Exit importLevelFiles(LevelRequest request, bool json) {
    const Result<LevelResult> result = [&request] {
        ProgressLine progress;
        request.progress = std::ref(progress);
        return importLevel(request);
    }();
    if (!result) {
        std::cerr << result.error().message << '\n';
        return Exit::failure;
    }
    for (const std::string& warning : result->warnings) {
        std::cerr << toUtf8(request.file) << ": warning: " << warning << '\n';
    }
    if (json) {
        std::cout << levelReport(*result).dump(2, ' ', false, nlohmann::json::error_handler_t::replace) << '\n';
        return Exit::success;
    }
    for (const std::string& line : describeLevel(result->level, result->world, "")) {
        std::cout << line << '\n';
    }
    for (const std::string& line : result->keptDesign ? std::vector<std::string>() : describeView(result->world)) {
        std::cout << line << '\n';
    }
    std::cout << (result->keptDesign ? "wrote the tables, and kept the design in " : "wrote the tables and ")
              << toUtf8(result->worldFile) << '\n';
    return Exit::success;
}

} // namespace farfield::cli
