"""From records to a page that replays them with no kernel and no network.

payload    a record as the bytes that the browser reads
schedule   how two searches are kept in step
assets     the JavaScript modules of js/ as one script, and the style sheet
page       a whole page, and the iframe that puts it in a notebook
"""
