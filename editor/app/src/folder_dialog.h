#pragma once

#include "farfield/editing/chunk_folder.h"

#include <QDialog>

namespace farfield {

class PropertyForm;

/// Shows the grouping that is proposed for a folder of chunk files, to be corrected before it is taken.
class FolderDialog : public QDialog {
    Q_OBJECT

public:
    /// What `exec` returns, beside `Rejected`.
    enum Outcome : std::uint8_t { addToWorld = 1, newWorld };

    FolderDialog(QWidget* parent, FolderProposal proposal);

    /// A design with the grouping, and a blueprint and a player for it.
    Design design() const;

private:
    void display();

    Design design_;
    PropertyForm* form_;
};

} // namespace farfield
