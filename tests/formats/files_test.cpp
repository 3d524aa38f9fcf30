#include "farfield/formats/files.h"
#include "farfield/writing/safe_file.h"

#include "support/files.h"

#include <gmock/gmock.h>

#include <unistd.h>

namespace farfield::testing {
namespace {

namespace fs = std::filesystem;

TEST(AtomicWrite, KeepsPermissionsAndLinks) {
    const ScratchFolder folder;
    fs::create_directory(folder / "real");
    const fs::path file = folder.write("real/world.yaml", "old");
    const fs::perms mode = fs::perms::owner_all | fs::perms::group_read;
    fs::permissions(file, mode);
    fs::create_symlink("real/world.yaml", folder / "link.yaml");

    ASSERT_TRUE(writeAtomically(folder / "link.yaml", "new"));
    EXPECT_TRUE(fs::is_symlink(folder / "link.yaml"));
    EXPECT_EQ(readFile(file), "new");
    EXPECT_EQ(fs::status(file).permissions(), mode);
}

TEST(AtomicWrite, LeavesTheOldFileWholeWhenTheWriteFailsHalfway) {
    const ScratchFolder folder;
    const fs::path file = folder.write("world.yaml", "old");
    const Status status = [&] {
        const FullDisk full(100);
        return writeAtomically(file, std::string(200, 'x'));
    }();
    ASSERT_FALSE(status);
    EXPECT_EQ(status.error().message, "cannot write the file: File too large");
    EXPECT_EQ(readFile(file), "old");
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
}

TEST(AtomicWrite, RefusesAReadOnlyFolderOrFile) {
    const ScratchFolder folder;
    const fs::path file = folder.write("world.yaml", "old");
    constexpr fs::perms writing = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
    for (const fs::path& locked : {folder.path(), file}) {
        fs::permissions(folder.path(), fs::perms::all);
        fs::permissions(file, fs::perms::all);
        fs::permissions(locked, writing, fs::perm_options::remove);
        const uid_t user = geteuid();
        ASSERT_EQ(seteuid(user == 0 ? 65534 : user), 0); // nothing is read-only to root
        const Status status = writeAtomically(file, "new");
        ASSERT_EQ(seteuid(user), 0);
        ASSERT_FALSE(status);
        EXPECT_EQ(status.error().message, "cannot write the file: Permission denied");
        EXPECT_EQ(readFile(file), "old");
    }
}

} // namespace
} // namespace farfield::testing
