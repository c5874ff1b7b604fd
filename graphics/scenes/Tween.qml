// A number that travels to `to` from wherever it is, so that any change can interrupt any other.
// Qt's own animations run on the wall clock, which a rendered video cannot follow.
import QtQuick

QtObject {
    id: tween

    property real to
    property real from: to
    property real seconds: 0.3
    property bool linear: false
    property real value: from
    property real origin
    property real elapsed
    property bool ready: false
    // It was started before its scene was on air.
    property bool held: false
    property var preparation: null

    signal arrived

    // Sets off from `from`, when its scene goes on air.
    function begin(): void {
        const first = from;
        value = first;
        ready = true;
        if (first !== to)
            start();
        else if (held)
            Show.follow(tween);
    }

    function start(): void {
        origin = value;
        elapsed = 0;
        held = !ready;
        if (ready)
            Show.follow(tween);
    }

    // Whether there is further to go.
    function step(passed: real): bool {
        elapsed += passed;
        if (elapsed < seconds) {
            value = origin + (to - origin) * (linear ? elapsed / seconds : Show.eased(elapsed / seconds));
            return true;
        }
        value = to;
        arrived();
        return false;
    }

    onToChanged: if (ready)
        start()
    Component.onCompleted: {
        preparation = OffAir.building;
        if (preparation)
            preparation.tweens.add(tween);
        else
            begin();
    }
    Component.onDestruction: {
        Show.tweens.delete(tween);
        preparation?.tweens.delete(tween);
    }
}
