#pragma once

#include "explainer.h"

namespace farfield {

/// As in "a, b and c".
std::string listOfNames(const std::vector<std::string>& names);

/// The users of a cell or block, in words.
class UserNames {
public:
    /// Those of the block itself, and of the larger blocks that contain it.
    UserNames(const ExplainedSnapshot& state, const BlockAddress& block);

    /// The users of one LOD, as in "hero, bird and 3 others".
    std::string at(int lod, std::size_t maxNames) const;
    /// Who asks for a LOD, as in "hero asks" or "hero and bird ask".
    std::string whoAsks(int lod) const;
    /// Who asks for the LODs that are worse than this one, as in "; bird asks for LOD 3".
    std::string worseThan(int lod) const;

private:
    bool isPast_;
    std::vector<User> users_;
};

/// Who asks for a better LOD than `lod` somewhere in a block, as in "hero asks". Empty if nobody does.
std::string whoAsksBetter(const ExplainedSnapshot& state, const BlockAddress& block, int lod);

} // namespace farfield
