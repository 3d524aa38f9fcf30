#pragma once

#include "farfield/editing/findings.h"
#include "panels/panel.h"

class QTreeWidget;

namespace farfield {

/// Lists the design's errors and warnings, and the engine's warnings.
class ProblemPanel : public Panel {
    Q_OBJECT

public:
    explicit ProblemPanel(Workbench& workbench);

signals:
    void counted(int errors, int warnings);

private:
    struct Entry {
        Severity severity = Severity::warning;
        QString message;
        QString where;
        std::optional<Item> item;
        std::optional<CellAddress> address;
        std::optional<QuickFix> fix;
        /// For the engine's warnings, the world's budget at the time.
        Budget budget;
    };

    void refresh() override;
    std::vector<Entry> collectEntries();
    void addTextFaults(std::vector<Entry>& entries);
    void goTo(const Entry& entry);

    QTreeWidget* list_;
    std::vector<Entry> entries_;
    std::vector<Entry> fromEngine_;
    /// The entries match the current design, so their fixes may be applied.
    bool current_ = false;
    std::vector<Diagnostic> textFaults_;
};

} // namespace farfield
