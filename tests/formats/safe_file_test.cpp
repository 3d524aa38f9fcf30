#include "farfield/writing/safe_file.h"

#include "support/files.h"

#include <gmock/gmock.h>

#include <sys/xattr.h>
#include <unistd.h>

#include <csignal>

namespace farfield::testing {
namespace {

namespace fs = std::filesystem;

TEST(SafeWriting, KeepsPermissionsAndLinks) {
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

TEST(SafeWriting, LeavesTheOldFileWholeWhenTheWriteFailsHalfway) {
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

TEST(SafeWriting, RefusesAReadOnlyFolderOrFile) {
    const ScratchFolder folder;
    const fs::path file = folder.write("world.yaml", "old");
    constexpr fs::perms writing = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
    for (const fs::path& locked : {folder.path(), file}) {
        fs::permissions(folder.path(), fs::perms::all);
        fs::permissions(file, fs::perms::all);
        fs::permissions(locked, writing, fs::perm_options::remove);
        const uid_t user = geteuid();
        ASSERT_EQ(seteuid(user == 0 ? 65534 : user), 0); // no folder is read-only to root
        const Status status = writeAtomically(file, "new");
        ASSERT_EQ(seteuid(user), 0);
        ASSERT_FALSE(status);
        EXPECT_EQ(status.error().message, "cannot write the file: Permission denied");
        EXPECT_EQ(readFile(file), "old");
    }
}

TEST(SafeWriting, KeepsAnAclAndOtherExtendedAttributes) {
    using namespace std::string_literals;
    // Read and write for the owner and for user 12345, in the kernel's own layout.
    const std::string acl = "\2\0\0\0\1\0\6\0\xFF\xFF\xFF\xFF\2\0\6\0\x39\x30\0\0\4\0\0\0\xFF\xFF\xFF\xFF"
                            "\x10\0\6\0\xFF\xFF\xFF\xFF\x20\0\0\0\xFF\xFF\xFF\xFF"s;
    const ScratchFolder folder;
    const fs::path file = folder.write("world.yaml", "old");
    const fs::path plain = folder.write("plain.yaml", "old");
    if (setxattr(file.c_str(), "system.posix_acl_access", acl.data(), acl.size(), 0) != 0 ||
        setxattr(file.c_str(), "user.tag", "red", 3, 0) != 0) {
        GTEST_SKIP() << "this file system lacks ACLs or extended attributes";
    }
    const auto attribute = [](const fs::path& path, const char* name) {
        std::string value(100, '\0');
        return value.substr(0, std::max<ssize_t>(getxattr(path.c_str(), name, value.data(), value.size()), 0));
    };
    ASSERT_TRUE(writeAtomically(file, "new"));
    EXPECT_EQ(attribute(file, "system.posix_acl_access"), acl);
    EXPECT_EQ(attribute(file, "user.tag"), "red");

    ASSERT_EQ(setxattr(folder.path().c_str(), "system.posix_acl_default", acl.data(), acl.size(), 0), 0);
    ASSERT_TRUE(writeAtomically(plain, "new"));
    EXPECT_EQ(attribute(plain, "system.posix_acl_access"), "") << "it gains none from its folder";
}

TEST(SafeWriting, TwoWritersAtOnceDoNotMix) {
    const ScratchFolder folder;
    Result<SafeFile> first = SafeFile::create(folder / "out");
    Result<SafeFile> second = SafeFile::create(folder / "out");
    ASSERT_TRUE(first->write("one, ") && second->write("two") && first->write("whole") && second->commit());
    EXPECT_EQ(readFile(folder / "out"), "two");
    ASSERT_TRUE(first->commit());
    EXPECT_EQ(readFile(folder / "out"), "one, whole");
}

TEST(SafeWriting, RefusesAFolderAndALoopOfLinks) {
    const ScratchFolder folder;
    fs::create_symlink("loop", folder / "loop");
    EXPECT_THAT(writeAtomically(folder / "loop", "new").error().message, ::testing::HasSubstr("symbolic links"));
    EXPECT_THAT(writeAtomically(folder.path(), "new").error().message, ::testing::HasSubstr("Is a directory"));
}

/// Ends the process with a signal, in the middle of a write.
void writeUntil(int signal, const fs::path& path) {
    Result<SafeFile> file = SafeFile::create(path);
    if (file->write("half")) {
        std::raise(signal);
    }
}

TEST(SafeWriting, LeavesNoTemporaryFileAfterASignal) {
    const ScratchFolder folder;
    const fs::path file = folder.write("world.yaml", "old");
    const auto fileCount = [&folder] { return std::distance(fs::directory_iterator(folder.path()), {}); };
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        struct sigaction action = {};
        if (sigaction(signal, nullptr, &action) == 0 && action.sa_handler != SIG_IGN) { // as under nohup
            EXPECT_EXIT(writeUntil(signal, file), ::testing::KilledBySignal(signal), "");
            EXPECT_EQ(fileCount(), 1);
        }
    }
    EXPECT_EXIT(writeUntil(SIGKILL, file), ::testing::KilledBySignal(SIGKILL), "");
    EXPECT_EQ(fileCount(), 2);
    SafeFile::removeLeftovers(file);
    EXPECT_EQ(fileCount(), 1);
    EXPECT_EQ(readFile(file), "old");
}

} // namespace
} // namespace farfield::testing
