#pragma once

#include "farfield/import/import.h"
#include "farfield/writing/safe_file.h"

namespace farfield {

/// The text of the world file, given the name of its pack.
using WorldText = std::function<std::string(const std::string& packName)>;

/// Waits until no other import is writing into the folder. The lock lasts as long as the returned file is open.
Result<platform::File> lockFolder(const std::filesystem::path& folder, const ProgressSink& progress);

/// Whether the folder's world is the one that `text` gives, or a killed import's stand-in for it.
bool holdsSameWorld(const ImportResult& paths, const WorldText& text);

/// Replaces a world and its pack so that, at every moment, the world file names a pack that belongs to it.
///
/// Two files cannot be renamed at once. So the new pack first gets a second name, and the world is replaced by a
/// stand-in that uses that name. Nothing refers to the old pack then, so it is replaced, and then the stand-in.
/// `afterStep` is called after each change to the folder. The folder must be locked.
Status commitWorldAndPack(const ImportResult& paths, const WorldText& text, SafeFile& pack,
                          const std::function<void()>& afterStep);

} // namespace farfield
