#pragma once

#include "analysis/background_job.h"
#include "farfield/tuning/tuning.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QTreeWidget;

namespace farfield {

/// Runs a job that compares two worlds on some scenarios, and shows the results as a table and a graph.
class ComparisonDialog : public QDialog {
    Q_OBJECT

public:
    struct Findings {
        std::vector<Tuning::Outcome> outcomes;
        std::string verdict;
        /// If set, the dialog has an Apply button, which accepts it.
        std::function<void(World&)> change;
    };

    ComparisonDialog(QWidget* parent, const std::array<QString, 2>& headings,
                     std::function<Result<Findings>(Work&)> job, int shownFirst);

    const Findings& findings() const { return findings_; }

private:
    class Graph;
    void display(int outcome);

    Findings findings_;
    QComboBox* scenario_;
    QTreeWidget* table_;
    Graph* graph_;
    QLabel* broken_;
    std::array<QString, 2> headings_;
    BackgroundJob job_;
};

} // namespace farfield
