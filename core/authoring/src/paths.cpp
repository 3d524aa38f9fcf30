#include "farfield/authoring/paths.h"

#include "farfield/world/utf8_path.h"

namespace farfield {

namespace fs = std::filesystem;

std::string rebasedPath(const std::string& path, const fs::path& from, const fs::path& to, AbsolutePaths absolute) {
    std::error_code ignored;
    const fs::path old = pathFromUtf8(path);
    const fs::path start = fs::absolute(from / ".", ignored);
    const fs::path base = fs::absolute(to / ".", ignored);
    if (old.is_absolute() ? absolute == AbsolutePaths::keep : fs::equivalent(start, base, ignored)) {
        return path;
    }
    // Links are followed in the folders, where `..` depends on them, but a linked file keeps its name.
    const fs::path folder = fs::proximate(start / old.parent_path() / ".", base, ignored);
    return toUtf8((folder / old.filename()).lexically_normal());
}

void rebasePaths(World& world, const fs::path& from, const fs::path& to, AbsolutePaths absolute) {
    const auto rebase = [&](std::string& path) {
        if (!path.empty()) {
            path = rebasedPath(path, from, to, absolute);
        }
    };
    if (world.assetTable) {
        rebase(world.assetTable->file);
        rebase(world.assetTable->needs);
    }
    for (Asset& asset : world.assets) {
        rebase(asset.model);
    }
    for (Grouping& grouping : world.groupings) {
        Source& source = grouping.source;
        rebase(source.pack);
        rebase(source.file);
        if (!source.folder.empty() || source.kind == SourceKind::files) {
            source.folder = rebasedPath(source.folder, from, to, absolute);
        }
    }
}

} // namespace farfield
