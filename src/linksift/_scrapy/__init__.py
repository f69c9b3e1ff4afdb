"""What `linksift.scrapy` is made of. Only this needs Scrapy."""
