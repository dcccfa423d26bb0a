"""What the player itself says, by the names that `page.html` gives them."""

from splitviz.text.messages import message, message_in

WORDS = {
    "controls": message("Player controls"),
    "position": message("Position"),
    "previous": message("Previous step"),
    "next": message("Next step"),
    "play": message("Play"),
    "pause": message("Pause"),
    "play_or_pause": message("Play or pause"),
    "stepwise": message("Pause at each step"),
    "transcript_name": message("Transcript"),
    "chapters_name": message("Chapters"),
    "both_lists": message("Chapters and transcript"),
    "full_screen": message("Full screen"),
    "step_of": message("Step {number} of {count}"),  # the page's script fills these in
    "space": message_in("a key", "Space"),
    "arrows_do": message_in("what a key does", "step"),
    "space_does": message_in("what a key does", "play"),
    "f_does": message_in("what a key does", "full screen"),
    "loading": message("This step is still loading."),
    "stalled": message("Loading has stopped. Check the connection, and reload the page."),
    "missing": message("This step did not arrive. Reload the page, or download it again."),
    "cut_short": message("The file was cut short, so its last steps are missing."),
    "unplayable": message("This browser cannot play the video, which is H.264. Try another browser."),
    "needs_script": message("The player needs JavaScript. Open this file in a browser that allows it."),
}
